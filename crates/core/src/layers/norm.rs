//! Normalisation of each token's values.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::module::layer_norm;

use crate::backend::rms_norm;

#[derive(Module, Debug)]
pub struct RmsNorm {
    /// `[width]`
    gain: Param<Tensor<1>>,
    epsilon: f32,
}

impl RmsNorm {
    pub fn new(gain: Tensor<1>, epsilon: f32) -> Self {
        Self {
            gain: Param::from_tensor(gain),
            epsilon,
        }
    }

    /// `[tokens, width]` to the same
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        rms_norm(input, self.gain.val(), self.epsilon)
    }
}

#[derive(Module, Debug)]
pub struct LayerNorm {
    /// `[width]`
    gain: Param<Tensor<1>>,
    /// `[width]`
    bias: Param<Tensor<1>>,
    epsilon: f64,
}

impl LayerNorm {
    pub fn new(gain: Tensor<1>, bias: Tensor<1>, epsilon: f64) -> Self {
        Self {
            gain: Param::from_tensor(gain),
            bias: Param::from_tensor(bias),
            epsilon,
        }
    }

    /// `[tokens, width]` to the same
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        layer_norm(input, self.gain.val(), Some(self.bias.val()), self.epsilon)
    }
}
