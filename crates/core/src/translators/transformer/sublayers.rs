//! What a block is made of, besides attention.

use std::str::FromStr;
use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::{gelu, gelu_approximate, relu, silu};

use crate::Error;
use crate::backend::{AttentionPlan, Window};
use crate::layers::{LayerNorm, Linear, RmsNorm};

/// The connection around a sublayer, by where its norm stands.
#[derive(Module, Debug)]
pub enum Residual {
    PreNorm(RmsNorm),
    PostNorm(LayerNorm),
}

impl Residual {
    /// `[tokens, width]` to the same
    pub fn around(
        &self,
        input: Tensor<2>,
        sublayer: impl FnOnce(Tensor<2>) -> Tensor<2>,
    ) -> Tensor<2> {
        match self {
            Self::PreNorm(norm) => sublayer(norm.forward(input.clone())) + input,
            Self::PostNorm(norm) => norm.forward(sublayer(input.clone()) + input),
        }
    }
}

#[derive(Module, Debug)]
pub struct FeedForward {
    pub residual: Residual,
    /// `[hidden, width]`; when gated, the gate's rows and then as many again
    pub widen: Linear,
    /// `[width, hidden]`
    pub narrow: Linear,
    #[module(skip)]
    pub activation: Activation,
    pub is_gated: bool,
}

impl FeedForward {
    /// `[tokens, width]` to the same, with the residual added.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        self.residual.around(input, |input| {
            let wide = self.widen.forward(input);
            self.narrow.forward(if self.is_gated {
                let hidden = wide.dims()[1] / 2;
                let gate = self.activation.apply(wide.clone().narrow(1, 0, hidden));
                gate * wide.narrow(1, hidden, hidden)
            } else {
                self.activation.apply(wide)
            })
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Activation {
    Relu,
    Gelu,
    TanhGelu,
    Swish,
}

impl Activation {
    fn apply(self, input: Tensor<2>) -> Tensor<2> {
        match self {
            Self::Relu => relu(input),
            Self::Gelu => gelu(input),
            Self::TanhGelu => gelu_approximate(input),
            Self::Swish => silu(input),
        }
    }
}

impl FromStr for Activation {
    type Err = Error;

    /// The names are those of transformers.
    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "relu" => Ok(Self::Relu),
            "gelu" => Ok(Self::Gelu),
            "gelu_new" | "gelu_pytorch_tanh" => Ok(Self::TanhGelu),
            "swish" | "silu" => Ok(Self::Swish),
            _ => Err(Error::UnsupportedModel(format!(
                "its activation is {name:?}, not relu, gelu, gelu_new or swish"
            ))),
        }
    }
}

/// The attention heads of one stack.
#[derive(Clone, Debug)]
pub struct Heads {
    pub count: usize,
    /// Their sizes together.
    pub inner: usize,
    /// For relative positions, as [`AttentionPlan::with_bias`] takes it.
    pub position_bias: Option<Arc<[f32]>>,
}

impl Heads {
    pub fn self_attention(&self, windows: Vec<Window>) -> AttentionPlan {
        let plan = AttentionPlan::new(windows, self.count);
        match &self.position_bias {
            Some(bias) => plan.with_bias(bias.clone()),
            None => plan,
        }
    }
}
