//! A fully connected layer.

use burn::module::{Module, Param};
use burn::tensor::Tensor;

use super::{Projection, Weight};
use crate::Result;
use crate::bundle::{TensorSource, TensorWriter};

#[derive(Module, Debug)]
pub struct Linear {
    /// `[outputs, inputs]`
    weight: Weight,
    /// `[outputs]`
    bias: Param<Tensor<1>>,
}

impl Linear {
    pub fn load(source: &mut dyn TensorSource, name: &str, shape: [usize; 2]) -> Result<Self> {
        Ok(Self {
            weight: source.weight(&[format!("{name}.weight")], shape)?,
            bias: Param::from_tensor(source.vector(&format!("{name}.bias"), shape[0])?),
        })
    }

    pub fn save(&self, writer: &mut TensorWriter, name: &str) -> Result<()> {
        writer.add_tensor(&format!("{name}.weight"), self.weight.to_floats())?;
        writer.add_tensor(&format!("{name}.bias"), self.bias.val())
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        self.weight.project(input) + self.bias.val().unsqueeze()
    }

    /// [`Self::forward`], for all the time steps of one recurrent pass.
    pub fn at_every_step(&self) -> Projection<'_> {
        let (project, bias) = (self.weight.at_every_step(), self.bias.val().unsqueeze());
        Box::new(move |input| project(input) + bias.clone())
    }
}
