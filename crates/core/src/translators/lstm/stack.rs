//! An embedding under stacked LSTM layers, as both the encoder and the decoder have them.

use burn::module::Module;
use burn::tensor::Tensor;

use super::LstmConfig;
use super::dropout::{Mask, Masks};
use crate::Result;
use crate::backend::lstm_cell;
use crate::bundle::{TensorSource, TensorWriter};
use crate::layers::{Linear, Projection, Weight};

#[derive(Module, Debug)]
pub(super) struct Stack {
    /// `[vocabulary, embedding]`
    pub embedding: Weight,
    /// Each `[4 * hidden, inputs + hidden]`: all the gates take one product.
    layers: Vec<Linear>,
}

impl Stack {
    /// The first layer reads `fed` more values beside the embedding.
    pub fn load(
        config: &LstmConfig,
        source: &mut dyn TensorSource,
        vocabulary: usize,
        fed: usize,
    ) -> Result<Self> {
        let embedding =
            source.weight(&["embedding.weight".into()], [vocabulary, config.embedding])?;
        let layers = (0..config.layers).map(|at| {
            let inputs = if at == 0 {
                config.embedding + fed
            } else {
                config.hidden
            };
            Linear::load(
                source,
                &format!("layers.{at}"),
                [4 * config.hidden, inputs + config.hidden],
            )
        });
        Ok(Self {
            embedding,
            layers: layers.collect::<Result<_>>()?,
        })
    }

    pub fn save(&self, writer: &mut TensorWriter) -> Result<()> {
        writer.add_tensor("embedding.weight", self.embedding.to_floats())?;
        let mut layers = self.layers.iter().enumerate();
        layers.try_for_each(|(at, layer)| layer.save(writer, &format!("layers.{at}")))
    }

    /// `[tokens, embedding]`
    pub fn embed(&self, sentences: &[&[u32]], masks: &mut Masks) -> Tensor<2> {
        let embeddings = self.embedding.embed(&sentences.concat());
        // With this scale, the few steps of Adam that see a rare word move it far enough.
        let scale = (embeddings.dims()[1] as f32).sqrt();
        masks.drop_words(embeddings * scale, sentences)
    }

    /// The layers, for one pass over a batch.
    pub fn unroll(&self, masks: &mut Masks) -> Unrolled<'_> {
        let layer = |gates| Layer {
            gates: Linear::at_every_step(gates),
            input_mask: masks.for_input(),
            state_mask: masks.for_state(),
        };
        Unrolled(self.layers.iter().map(layer).collect())
    }
}

pub(super) struct Unrolled<'a>(Vec<Layer<'a>>);

struct Layer<'a> {
    gates: Projection<'a>,
    input_mask: Mask,
    state_mask: Mask,
}

impl Unrolled<'_> {
    /// `state` is each layer's hidden state and cell state. Gives the top layer's hidden state.
    pub fn step(
        &mut self,
        mut input: Tensor<2>,
        mut fed: Option<Tensor<2>>,
        state: &mut [Tensor<2>],
    ) -> Tensor<2> {
        for (layer, state) in self.0.iter_mut().zip(state.as_chunks_mut::<2>().0) {
            let [hidden, cell] = state.clone();
            let mut read = vec![layer.input_mask.apply(input)];
            read.extend(fed.take());
            read.push(layer.state_mask.apply(hidden));
            *state = lstm_cell((layer.gates)(Tensor::cat(read, 1)), cell);
            input = state[0].clone();
        }
        input
    }
}
