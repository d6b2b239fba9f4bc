//! Where a module gets its tensors: a bundle, a checkpoint being imported, or chance.

use burn::tensor::{Device, Tensor};
use qhat_kernels::PackedMatrix;

use super::Quantised;
use crate::backend::floats;
use crate::layers::Weight;
use crate::{Error, Result};

/// A row-major matrix.
pub enum Matrix {
    Floats(Vec<f32>),
    Integers(Quantised),
}

impl Matrix {
    pub(super) fn into_weight(self, inputs: usize, device: &Device) -> Weight {
        match self {
            Self::Floats(values) => {
                let shape = [values.len() / inputs, inputs];
                Weight::from_floats(floats(values, shape, device))
            }
            Self::Integers(Quantised {
                codes,
                scales,
                group,
                column_scales,
            }) => {
                let packed = PackedMatrix::new(&codes, &scales, inputs, group);
                Weight::from_packed(packed.with_column_scales(column_scales), device)
            }
        }
    }
}

/// Gives each tensor by name, having checked its shape.
pub trait TensorSource {
    fn device(&self) -> &Device;

    /// A small tensor, which is never quantised.
    fn values(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>>;

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix>;

    /// An output layer, which follows the norm whose tensor is named `_gain`. An importer can
    /// quantise it better for knowing that.
    fn output_layer(&mut self, name: &str, shape: [usize; 2], _gain: &str) -> Result<Weight> {
        self.weight(&[name.into()], shape)
    }

    fn vector(&mut self, name: &str, length: usize) -> Result<Tensor<1>> {
        Ok(floats(
            self.values(name, &[length])?,
            [length],
            self.device(),
        ))
    }

    /// Stacks matrices of one shape, so that they take one product.
    fn weight(&mut self, names: &[String], shape: [usize; 2]) -> Result<Weight> {
        let mut stack = self.matrix(&names[0], shape)?;
        for name in &names[1..] {
            match (&mut stack, self.matrix(name, shape)?) {
                (Matrix::Floats(stack), Matrix::Floats(more)) => stack.extend(more),
                (Matrix::Integers(stack), Matrix::Integers(more))
                    if stack.group == more.group && stack.column_scales == more.column_scales =>
                {
                    stack.codes.extend(more.codes);
                    stack.scales.extend(more.scales);
                }
                _ => {
                    return Err(Error::UnsupportedModel(format!(
                        "{name} is stored unlike {}",
                        names[0]
                    )));
                }
            }
        }
        Ok(stack.into_weight(shape[1], self.device()))
    }
}

pub(super) fn check_shape(name: &str, actual: &[usize], expected: &[usize]) -> Result<()> {
    if actual == expected {
        return Ok(());
    }
    Err(Error::WrongShape {
        name: name.into(),
        expected: expected.into(),
        actual: actual.into(),
    })
}
