//! What the trained layers of a predictor read of an encoding.

use burn::module::Module;
use burn::tensor::Tensor;

use super::standardiser::Standardiser;
use super::{Input, Pooling, PredictorConfig};
use crate::Result;
use crate::bundle::{TensorSource, TensorWriter};
use crate::translators::{Encoding, Widths};

/// Standardised, so that training can keep them in half precision.
#[derive(Clone)]
pub struct Features {
    /// Tokens in each sentence.
    pub lengths: Vec<usize>,
    /// `[tokens, the inputs' widths together]`
    pub tokens: Tensor<2>,
    /// `[sentences, summary width]`, for max pooling
    pub summary: Option<Tensor<2>>,
}

impl Features {
    pub fn map(self, change: impl Fn(Tensor<2>) -> Tensor<2>) -> Self {
        Self {
            tokens: change(self.tokens),
            summary: self.summary.map(change),
            lengths: self.lengths,
        }
    }
}

/// Has nothing to train.
#[derive(Module, Debug)]
pub(super) struct FeatureReader {
    #[module(skip)]
    inputs: Vec<Input>,
    token_scale: Standardiser,
    summary_scale: Option<Standardiser>,
}

impl FeatureReader {
    pub fn token_width(config: &PredictorConfig, widths: Widths) -> usize {
        let width = |input: &Input| match input {
            Input::State | Input::Middle => widths.state,
            Input::Embedding => widths.embedding,
        };
        config.inputs.iter().map(width).sum()
    }

    pub fn load(
        config: &PredictorConfig,
        widths: Widths,
        source: &mut dyn TensorSource,
    ) -> Result<Self> {
        let summary_scale = (config.pooling == Pooling::Max)
            .then(|| Standardiser::load(source, "summary_scale", widths.summary));
        let token_width = Self::token_width(config, widths);
        Ok(Self {
            inputs: config.inputs.clone(),
            token_scale: Standardiser::load(source, "token_scale", token_width)?,
            summary_scale: summary_scale.transpose()?,
        })
    }

    pub fn save(&self, writer: &mut TensorWriter) -> Result<()> {
        self.token_scale.save(writer, "token_scale")?;
        (self.summary_scale.iter()).try_for_each(|scale| scale.save(writer, "summary_scale"))
    }

    pub fn standardised_by(self, sample: &Encoding) -> Self {
        Self {
            token_scale: Standardiser::measure(self.joined(sample)),
            summary_scale: (self.summary_scale.as_ref())
                .map(|_| Standardiser::measure(sample.summary.clone())),
            ..self
        }
    }

    pub fn read(&self, encoding: &Encoding) -> Features {
        Features {
            lengths: encoding.lengths.clone(),
            tokens: self.token_scale.forward(self.joined(encoding)),
            summary: (self.summary_scale.as_ref())
                .map(|scale| scale.forward(encoding.summary.clone())),
        }
    }

    fn joined(&self, encoding: &Encoding) -> Tensor<2> {
        let input = |input: &Input| match input {
            Input::State => encoding.states.clone(),
            Input::Middle => encoding.middle.clone(),
            Input::Embedding => encoding.embeddings.clone(),
        };
        Tensor::cat(self.inputs.iter().map(input).collect(), 1)
    }
}
