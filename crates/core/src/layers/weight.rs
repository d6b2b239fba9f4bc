//! The one weight type of linear layers, embeddings and the output layer.

use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::{Device, Tensor};
use qhat_kernels::{ColumnMatrix, PackedMatrix};

use crate::backend::{floats, has_kernels, indices, packed_product, sparse_product};

/// `[rows, inputs]` to `[rows, outputs]`
pub type Projection<'a> = Box<dyn Fn(Tensor<2>) -> Tensor<2> + 'a>;

/// A matrix `[outputs, inputs]`.
#[derive(Module, Debug)]
pub enum Weight {
    /// For training, for reference results, and for devices that lack the kernels.
    Float(Param<Tensor<2>>),
    Packed(Packed),
    Sparse(Sparse),
}

/// Integers for the CPU kernels.
#[derive(Module, Debug)]
pub struct Packed {
    #[module(skip)]
    matrix: Arc<PackedMatrix>,
}

/// The same integers, arranged for inputs that are nearly all zero.
#[derive(Module, Debug)]
pub struct Sparse {
    #[module(skip)]
    matrix: Arc<ColumnMatrix>,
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
        let [outputs, inputs] = matrix.shape();
        Self::from_floats(widen(0..outputs, inputs, |row| matrix.row(row), device))
    }

    /// Gives the same products, sooner if nine inputs in ten are zero and later if few are.
    pub fn for_sparse_inputs(self) -> Self {
        match self.packed().and_then(|matrix| ColumnMatrix::new(matrix)) {
            Some(matrix) => Self::Sparse(Sparse {
                matrix: Arc::new(matrix),
            }),
            None => self,
        }
    }

    pub(super) fn packed(&self) -> Option<&Arc<PackedMatrix>> {
        match self {
            Self::Packed(packed) => Some(&packed.matrix),
            _ => None,
        }
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn project(&self, input: Tensor<2>) -> Tensor<2> {
        match self {
            Self::Float(values) => input.matmul(values.val().transpose()),
            Self::Packed(packed) => packed_product(input, &packed.matrix),
            Self::Sparse(sparse) => sparse_product(input, &sparse.matrix),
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
        self.rows(tokens.iter().map(|&token| token as usize))
    }

    /// `[outputs, inputs]`
    pub fn to_floats(&self) -> Tensor<2> {
        match self {
            Self::Float(values) => values.val(),
            Self::Packed(packed) => self.rows(0..packed.matrix.shape()[0]),
            Self::Sparse(sparse) => self.rows(0..sparse.matrix.shape()[0]),
        }
    }

    fn rows(&self, rows: impl ExactSizeIterator<Item = usize>) -> Tensor<2> {
        match self {
            Self::Float(values) => {
                let values = values.val();
                let rows = indices(rows, &values.device());
                values.select(0, rows)
            }
            Self::Packed(Packed { matrix }) => widen(
                rows,
                matrix.shape()[1],
                |row| matrix.row(row),
                &Device::flex(),
            ),
            Self::Sparse(Sparse { matrix }) => widen(
                rows,
                matrix.shape()[1],
                |row| matrix.row(row),
                &Device::flex(),
            ),
        }
    }
}

fn widen<Row: IntoIterator<Item = f32>>(
    rows: impl ExactSizeIterator<Item = usize>,
    inputs: usize,
    row: impl Fn(usize) -> Row,
    device: &Device,
) -> Tensor<2> {
    let shape = [rows.len(), inputs];
    let mut values = Vec::with_capacity(shape[0] * shape[1]);
    rows.for_each(|at| values.extend(row(at)));
    floats(values, shape, device)
}
