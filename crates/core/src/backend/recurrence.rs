//! The two operations of a recurrent step. Unlike the other kernels, theirs have gradients.

#[cfg(feature = "train")]
mod gradients;

use burn::backend::tensor::FloatTensor;
use burn::backend::{Backend, Dispatch, backend_extension};
use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;
use burn_flex::{Flex, FlexTensor};

use super::extension::{dense, matrix, width};
use super::is_flex;
#[cfg(feature = "train")]
pub use gradients::SharedMatrix;

#[backend_extension(Flex, Autodiff: cfg(feature = "train"))]
trait Cell: Backend {
    fn lstm_state(gates: FloatTensor<Self>, cell: FloatTensor<Self>) -> FloatTensor<Self>;
}

impl Cell for Flex {
    fn lstm_state(gates: FlexTensor, cell: FlexTensor) -> FlexTensor {
        let (gates, cell, width) = (gates.to_contiguous(), cell.to_contiguous(), width(&cell));
        matrix(
            qhat_kernels::lstm_cell(dense(&gates), dense(&cell), width),
            2 * width,
        )
    }
}

/// - `gates`: `[rows, 4 * width]`, the input, forget and output gates and the candidate
/// - `cell`: `[rows, width]`
/// - output: the next hidden state and cell state
pub fn lstm_cell(gates: Tensor<2>, cell: Tensor<2>) -> [Tensor<2>; 2] {
    let [_, width] = cell.dims();
    let part = |all: &Tensor<2>, at: usize| all.clone().narrow(1, at * width, width);
    if is_flex(&cell.device()) {
        let state = Tensor::from_dispatch(Dispatch::lstm_state(
            gates.into_dispatch(),
            cell.into_dispatch(),
        ));
        return [0, 1].map(|at| part(&state, at));
    }
    let sigmoids = sigmoid(gates.clone());
    let [input, forget, output] = [0, 1, 2].map(|at| part(&sigmoids, at));
    let cell = forget * cell + input * squash(part(&gates, 3));
    [output * squash(cell.clone()), cell]
}

/// tanh. Some GPUs compute it from exponentials that overflow, and give no number.
pub fn squash(input: Tensor<2>) -> Tensor<2> {
    match is_flex(&input.device()) {
        true => input.tanh(),
        false => input.clamp(-15.0, 15.0).tanh(),
    }
}
