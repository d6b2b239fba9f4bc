//! The LSTM translator's decoder.

use burn::module::Module;
use burn::tensor::Tensor;

use super::LstmConfig;
use super::dropout::Masks;
use super::memory::Memory;
use super::schedule::{Schedule, arrange};
use super::stack::Stack;
use crate::Result;
use crate::backend::squash;
use crate::bundle::{TensorSource, TensorWriter};
use crate::layers::{Linear, Weight};
use crate::tokeniser::Words;
use crate::translators::{Decoder, DecoderState, Encoding, Step};

#[derive(Module, Debug)]
pub struct LstmDecoder {
    stack: Stack,
    /// `[hidden + embedding, hidden]`, from the top hidden state to attention's query
    query: Weight,
    /// `[hidden, 2 * hidden + embedding]`, from the context and the top hidden state to the output
    combine: Weight,
    /// `[target vocabulary, hidden]`
    output: Linear,
    #[module(skip)]
    config: LstmConfig,
    /// Of the dropout masks, if dropout is on. They hold for one call of `advance`.
    #[module(skip)]
    seed: Option<u64>,
}

impl LstmDecoder {
    pub(super) fn load(config: &LstmConfig, source: &mut dyn TensorSource) -> Result<Self> {
        let &LstmConfig {
            embedding,
            hidden,
            target_vocabulary,
            ..
        } = config;
        Ok(Self {
            stack: Stack::load(config, source, target_vocabulary, hidden)?,
            query: source.weight(&["query.weight".into()], [hidden + embedding, hidden])?,
            combine: source.weight(&["combine.weight".into()], [hidden, 2 * hidden + embedding])?,
            output: Linear::load(source, "output", [target_vocabulary, hidden])?,
            config: config.clone(),
            seed: None,
        })
    }

    pub(super) fn save(&self, writer: &mut TensorWriter) -> Result<()> {
        self.stack.save(writer)?;
        writer.add_tensor("query.weight", self.query.to_floats())?;
        writer.add_tensor("combine.weight", self.combine.to_floats())?;
        self.output.save(writer, "output")
    }

    pub(super) fn seeded(&self, seed: Option<u64>) -> Self {
        // An encoder with the same seed must not drop the same units.
        Self {
            seed: seed.map(|seed| !seed),
            ..self.clone()
        }
    }
}

impl Decoder for LstmDecoder {
    fn start(&self) -> Box<dyn DecoderState> {
        Box::new(State {
            decoder: self.clone(),
            carried: vec![],
            memory: Memory::default(),
        })
    }

    fn start_token(&self) -> u32 {
        Words::START
    }

    fn logits(&self, output: Tensor<2>) -> Tensor<2> {
        self.output.forward(output)
    }

    fn sample(&self, seed: u64) -> Option<Box<dyn Decoder>> {
        self.config
            .dropout
            .variational
            .then(|| Box::new(self.seeded(Some(seed))) as _)
    }
}

struct State {
    decoder: LstmDecoder,
    /// Each `[rows, hidden]`: the last output, which is fed back, and then each layer's hidden
    /// state and cell state. Empty while there are no rows.
    carried: Vec<Tensor<2>>,
    memory: Memory,
}

impl DecoderState for State {
    fn add(&mut self, encoding: &Encoding) {
        let cells = encoding
            .summary
            .clone()
            .chunk(self.decoder.config.layers, 1);
        let mut added = vec![cells[0].zeros_like()];
        added.extend(
            cells
                .into_iter()
                .flat_map(|cell| [squash(cell.clone()), cell]),
        );
        for (added, present) in added.iter_mut().zip(self.carried.drain(..)) {
            *added = Tensor::cat(vec![present, added.clone()], 0);
        }
        self.carried = added;
        self.memory.add(encoding);
    }

    fn select(&mut self, rows: &[usize]) {
        let kept = self.carried.drain(..).filter(|_| !rows.is_empty());
        self.carried = kept.map(|part| arrange(part, rows)).collect();
        self.memory.select(rows);
    }

    fn advance(&mut self, tokens: &[&[u32]]) -> Step {
        let Self {
            decoder,
            carried,
            memory,
        } = self;
        let mut masks = Masks::new(decoder.config.dropout, decoder.seed);
        let embeddings = decoder.stack.embed(tokens, &mut masks);
        let (mut stack, mut output_mask) = (decoder.stack.unroll(&mut masks), masks.for_input());
        let (query, combine) = (
            decoder.query.at_every_step(),
            decoder.combine.at_every_step(),
        );

        let schedule = Schedule::new(&tokens.iter().map(|row| row.len()).collect::<Vec<_>>());
        let mut sources = memory.padded(&schedule.order);
        let [output, attention] = schedule.run(embeddings, carried, |input, carried| {
            let (output, layers) = carried.split_first_mut().expect("there are rows");
            let hidden = stack.step(input, Some(output.clone()), layers);
            let (context, attention) = sources.attend(query(hidden.clone()));
            *output = output_mask.apply(squash(combine(Tensor::cat(vec![context, hidden], 1))));
            [output.clone(), attention]
        });
        Step { output, attention }
    }
}
