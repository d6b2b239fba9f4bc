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
    pub(crate) fn scaled(mut self, factor: f32) -> Self {
        let (Self::Floats(values) | Self::Integers(Quantised { scales: values, .. })) = &mut self;
        values.iter_mut().for_each(|value| *value *= factor);
        self
    }

    /// Joins the rows of one or more matrices, each given with its name.
    pub(crate) fn stack(matrices: Vec<(Self, String)>) -> Result<Self> {
        let mut matrices = matrices.into_iter();
        let (mut stack, first) = matrices.next().expect("a matrix to stack");
        for (matrix, name) in matrices {
            match (&mut stack, matrix) {
                (Self::Floats(stack), Self::Floats(more)) => stack.extend(more),
                (Self::Integers(stack), Self::Integers(more))
                    if stack.group == more.group && stack.column_scales == more.column_scales =>
                {
                    stack.codes.extend(more.codes);
                    stack.scales.extend(more.scales);
                }
                _ => {
                    let cause = format!("{name} is stored unlike {first}");
                    return Err(Error::UnsupportedModel(cause));
                }
            }
        }
        Ok(stack)
    }

    pub(crate) fn into_weight(self, inputs: usize, device: &Device) -> Weight {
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

    /// A matrix that an importer works out from others, by `derive`. A bundle may lack it.
    fn derived(
        &mut self,
        _name: &str,
        _shape: [usize; 2],
        _derive: &dyn Fn() -> Option<Vec<f32>>,
    ) -> Result<Option<Weight>> {
        Ok(None)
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
        let named = |name: &String| Ok((self.matrix(name, shape)?, name.clone()));
        let stack = Matrix::stack(names.iter().map(named).collect::<Result<_>>()?)?;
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
