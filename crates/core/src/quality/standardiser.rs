//! Brings features of very different sizes, such as T5's embeddings and states, to one scale.

use burn::module::Module;
use burn::tensor::Tensor;

use crate::Result;
use crate::bundle::{TensorSource, TensorWriter};

/// Measured once and never trained.
#[derive(Module, Debug)]
pub(super) struct Standardiser {
    /// `[width]`
    mean: Tensor<1>,
    /// `[width]`, one over the standard deviation
    scale: Tensor<1>,
}

impl Standardiser {
    /// From a sample `[rows, width]`.
    pub fn measure(sample: Tensor<2>) -> Self {
        let mean = sample.clone().mean_dim(0);
        let variance = (sample - mean.clone()).square().mean_dim(0);
        // The floor keeps a feature that hardly varies in the sample from being blown up.
        let floor = variance.clone().min_dim(1) + 1e-6;
        Self {
            mean: mean.squeeze_dim(0),
            scale: (variance + floor).sqrt().recip().squeeze_dim(0),
        }
    }

    pub fn load(source: &mut dyn TensorSource, name: &str, width: usize) -> Result<Self> {
        Ok(Self {
            mean: source.vector(&format!("{name}.mean"), width)?,
            scale: source.vector(&format!("{name}.scale"), width)?,
        })
    }

    pub fn save(&self, writer: &mut TensorWriter, name: &str) -> Result<()> {
        writer.add_tensor(&format!("{name}.mean"), self.mean.clone())?;
        writer.add_tensor(&format!("{name}.scale"), self.scale.clone())
    }

    /// `[rows, width]` to the same
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        (input - self.mean.clone().unsqueeze()) * self.scale.clone().unsqueeze()
    }
}
