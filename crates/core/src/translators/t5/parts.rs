//! The sublayers of a T5 block, and where a checkpoint keeps them.

use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::relu;

use super::T5Config;
use crate::Result;
use crate::bundle::TensorSource;
use crate::layers::{CrossAttention, RmsNorm, SelfAttention, Weight};

#[derive(Module, Debug)]
pub(super) struct FeedForward {
    norm: RmsNorm,
    /// `[d_ff, d_model]`
    widen: Weight,
    /// `[d_model, d_ff]`
    narrow: Weight,
}

impl FeedForward {
    /// `[tokens, d_model]` to the same, with the residual added.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        let hidden = relu(self.widen.project(self.norm.forward(input.clone())));
        self.narrow.project(hidden) + input
    }
}

/// Loads sublayers by the name of their layer, such as `encoder.block.0.layer.1`.
pub(super) struct Parts<'a> {
    pub config: &'a T5Config,
    pub source: &'a mut dyn TensorSource,
}

impl Parts<'_> {
    pub fn norm(&mut self, name: &str) -> Result<RmsNorm> {
        let gain = self
            .source
            .vector(&format!("{name}.weight"), self.config.d_model)?;
        Ok(RmsNorm::new(gain, self.config.layer_norm_epsilon))
    }

    pub fn layer_norm(&mut self, layer: &str) -> Result<RmsNorm> {
        self.norm(&format!("{layer}.layer_norm"))
    }

    pub fn self_attention(&mut self, layer: &str) -> Result<SelfAttention> {
        let (name, width, inner) = (
            format!("{layer}.SelfAttention"),
            self.config.d_model,
            self.config.inner(),
        );
        Ok(SelfAttention {
            query_key_value: self.weight(&name, &["q", "k", "v"], [inner, width])?,
            output: self.weight(&name, &["o"], [width, inner])?,
        })
    }

    pub fn cross_attention(&mut self, layer: &str) -> Result<CrossAttention> {
        let (name, width, inner) = (
            format!("{layer}.EncDecAttention"),
            self.config.d_model,
            self.config.inner(),
        );
        Ok(CrossAttention {
            query: self.weight(&name, &["q"], [inner, width])?,
            key_value: self.weight(&name, &["k", "v"], [inner, width])?,
            output: self.weight(&name, &["o"], [width, inner])?,
        })
    }

    pub fn feed_forward(&mut self, layer: &str) -> Result<FeedForward> {
        let (name, width, hidden) = (
            format!("{layer}.DenseReluDense"),
            self.config.d_model,
            self.config.d_ff,
        );
        Ok(FeedForward {
            norm: self.layer_norm(layer)?,
            widen: self.weight(&name, &["wi"], [hidden, width])?,
            narrow: self.weight(&name, &["wo"], [width, hidden])?,
        })
    }

    fn weight(&mut self, name: &str, parts: &[&str], shape: [usize; 2]) -> Result<Weight> {
        let names: Vec<String> = parts
            .iter()
            .map(|part| format!("{name}.{part}.weight"))
            .collect();
        self.source.weight(&names, shape)
    }
}
