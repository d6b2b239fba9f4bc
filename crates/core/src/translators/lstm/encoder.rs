//! The LSTM translator's encoder.

use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;

use super::dropout::Masks;
use super::schedule::Schedule;
use super::stack::Stack;
use super::{LstmConfig, LstmDecoder};
use crate::Result;
use crate::bundle::TensorSource;
use crate::translators::{Decoder, Encoder, Encoding, Widths};

#[derive(Module, Debug)]
pub struct LstmEncoder {
    pub(super) stack: Stack,
    #[module(skip)]
    pub(super) config: LstmConfig,
    /// Of the dropout masks, if dropout is on.
    #[module(skip)]
    seed: Option<u64>,
}

impl LstmEncoder {
    pub fn load(config: &LstmConfig, source: &mut dyn TensorSource) -> Result<Self> {
        config.validate()?;
        Ok(Self {
            stack: Stack::load(config, source, config.source_vocabulary, 0)?,
            config: config.clone(),
            seed: None,
        })
    }

    pub(super) fn seeded(&self, seed: Option<u64>) -> Self {
        Self {
            seed,
            ..self.clone()
        }
    }
}

impl Encoder for LstmEncoder {
    fn encode(&self, sources: &[&[u32]]) -> Encoding {
        let LstmConfig {
            hidden,
            layers,
            dropout,
            ..
        } = self.config;
        let lengths: Vec<usize> = sources.iter().map(|source| source.len()).collect();
        let mut masks = Masks::new(dropout, self.seed);
        let embeddings = self.stack.embed(sources, &mut masks);

        let mut stack = self.stack.unroll(&mut masks);
        let mut state =
            vec![Tensor::zeros([sources.len(), hidden], &embeddings.device()); 2 * layers];
        let [states, middle] =
            Schedule::new(&lengths).run(embeddings.clone(), &mut state, |input, state| {
                [
                    stack.step(input, None, state),
                    state[(layers - 1) / 2 * 2].clone(),
                ]
            });
        let last_cells = state.into_iter().skip(1).step_by(2).collect();
        Encoding {
            lengths,
            embeddings,
            middle,
            states,
            summary: Tensor::cat(last_cells, 1),
        }
    }

    fn widths(&self) -> Widths {
        let LstmConfig {
            embedding,
            hidden,
            layers,
            ..
        } = self.config;
        Widths {
            embedding,
            state: hidden,
            summary: layers * hidden,
        }
    }

    fn load_decoder(&self, source: &mut dyn TensorSource) -> Result<Arc<dyn Decoder>> {
        Ok(Arc::new(LstmDecoder::load(&self.config, source)?))
    }

    fn sample(&self, seed: u64) -> Option<Box<dyn Encoder>> {
        self.config
            .dropout
            .variational
            .then(|| Box::new(self.seeded(Some(seed))) as _)
    }
}
