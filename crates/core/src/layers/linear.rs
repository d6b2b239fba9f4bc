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
    bias: Option<Param<Tensor<1>>>,
}

impl Linear {
    pub fn new(weight: Weight, bias: Option<Tensor<1>>) -> Self {
        let bias = bias.map(Param::from_tensor);
        Self { weight, bias }
    }

    /// Loads one that has a bias.
    pub fn load(source: &mut dyn TensorSource, name: &str, shape: [usize; 2]) -> Result<Self> {
        let weight = source.weight(&[format!("{name}.weight")], shape)?;
        let bias = source.vector(&format!("{name}.bias"), shape[0])?;
        Ok(Self::new(weight, Some(bias)))
    }

    pub fn save(&self, writer: &mut TensorWriter, name: &str) -> Result<()> {
        writer.add_tensor(&format!("{name}.weight"), self.weight.to_floats())?;
        self.bias
            .iter()
            .try_for_each(|bias| writer.add_tensor(&format!("{name}.bias"), bias.val()))
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        plus(self.weight.project(input), self.bias_row())
    }

    /// [`Self::forward`], for all the time steps of one recurrent pass.
    pub fn at_every_step(&self) -> Projection<'_> {
        let (project, bias) = (self.weight.at_every_step(), self.bias_row());
        Box::new(move |input| plus(project(input), bias.clone()))
    }

    fn bias_row(&self) -> Option<Tensor<2>> {
        self.bias.as_ref().map(|bias| bias.val().unsqueeze())
    }
}

fn plus(product: Tensor<2>, bias: Option<Tensor<2>>) -> Tensor<2> {
    match bias {
        Some(bias) => product + bias,
        None => product,
    }
}
