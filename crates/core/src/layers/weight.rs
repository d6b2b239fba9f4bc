//! The one weight type of linear layers, embeddings and the output layer.

use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::{Device, Tensor};
use qhat_kernels::PackedMatrix;

use crate::backend::{floats, has_kernels, indices, packed_product};

/// `[rows, inputs]` to `[rows, outputs]`
pub type Projection<'a> = Box<dyn Fn(Tensor<2>) -> Tensor<2> + 'a>;

/// A matrix `[outputs, inputs]`.
#[derive(Module, Debug)]
pub enum Weight {
    /// For training, for reference results, and for devices that lack the kernels.
    Float(Param<Tensor<2>>),
    Packed(Packed),
}

/// Integers for the CPU kernels.
#[derive(Module, Debug)]
pub struct Packed {
    #[module(skip)]
    matrix: Arc<PackedMatrix>,
}

impl Weight {
    pub fn from_floats(values: Tensor<2>) -> Self {
        Self::Float(Param::from_tensor(values))
    }

    /// Keeps the integers where the device has the kernels, and widens them elsewhere.
    pub fn from_packed(matrix: PackedMatrix, device: &Device) -> Self {
        if has_kernels(device) {
            return Self::Packed(Packed {
                matrix: Arc::new(matrix),
            });
        }
        Self::from_floats(widen(&matrix, 0..matrix.shape()[0], device))
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn project(&self, input: Tensor<2>) -> Tensor<2> {
        match self {
            Self::Float(values) => input.matmul(values.val().transpose()),
            Self::Packed(packed) => packed_product(input, &packed.matrix),
        }
    }

    /// [`Self::project`], for all the time steps of one recurrent pass.
    pub fn at_every_step(&self) -> Projection<'_> {
        #[cfg(feature = "train")]
        if let Self::Float(values) = self
            && crate::backend::is_flex(&values.val().device())
        {
            let shared = crate::backend::SharedMatrix::new(values.val());
            return Box::new(move |input| shared.project(input));
        }
        Box::new(|input| self.project(input))
    }

    /// The rows of these tokens: `[tokens, inputs]`.
    pub fn embed(&self, tokens: &[u32]) -> Tensor<2> {
        let rows = tokens.iter().map(|&token| token as usize);
        match self {
            Self::Float(values) => {
                let values = values.val();
                let rows = indices(rows, &values.device());
                values.select(0, rows)
            }
            Self::Packed(packed) => widen(&packed.matrix, rows, &Device::flex()),
        }
    }

    /// `[outputs, inputs]`
    pub fn to_floats(&self) -> Tensor<2> {
        match self {
            Self::Float(values) => values.val(),
            Self::Packed(Packed { matrix }) => widen(matrix, 0..matrix.shape()[0], &Device::flex()),
        }
    }
}

fn widen(
    matrix: &PackedMatrix,
    rows: impl ExactSizeIterator<Item = usize>,
    device: &Device,
) -> Tensor<2> {
    let shape = [rows.len(), matrix.shape()[1]];
    let mut values = Vec::with_capacity(shape[0] * shape[1]);
    rows.flat_map(|row| matrix.row(row))
        .for_each(|value| values.push(value));
    floats(values, shape, device)
}
