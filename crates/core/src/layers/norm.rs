//! Root-mean-square normalisation.

use burn::module::{Module, Param};
use burn::tensor::Tensor;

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
