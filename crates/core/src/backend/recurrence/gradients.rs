//! Backward passes that make training on the CPU fast.

use std::sync::{Arc, Mutex};

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::ops::FloatTensorOps;
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Dispatch, backend_extension};
use burn::tensor::Tensor;
use burn_flex::{Flex, FlexTensor};

use super::Cell;
use crate::backend::extension::{dense, matrix, width};

/// The input of each product with a matrix, and the gradient of its output.
type Uses = Arc<Mutex<Vec<(FlexTensor, FlexTensor)>>>;

/// A matrix `[outputs, inputs]` that every time step multiplies by.
///
/// Its gradient is one large product at the end of the backward pass. One small product for each
/// step would spend its time adding up whole matrices.
pub struct SharedMatrix {
    values: Tensor<2>,
    uses: Uses,
}

impl SharedMatrix {
    /// `values` is on the CPU.
    pub fn new(values: Tensor<2>) -> Self {
        let uses = Uses::default();
        let values = Tensor::from_dispatch(Dispatch::share(values.into_dispatch(), &uses));
        Self { values, uses }
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn project(&self, input: Tensor<2>) -> Tensor<2> {
        let values = self.values.clone().into_dispatch();
        Tensor::from_dispatch(Dispatch::shared_product(
            input.into_dispatch(),
            values,
            &self.uses,
        ))
    }
}

#[backend_extension(Flex, Autodiff)]
trait Sharing: Backend {
    fn share(values: FloatTensor<Self>, uses: &Uses) -> FloatTensor<Self>;

    fn shared_product(
        input: FloatTensor<Self>,
        values: FloatTensor<Self>,
        uses: &Uses,
    ) -> FloatTensor<Self>;
}

impl Sharing for Flex {
    fn share(values: FlexTensor, _uses: &Uses) -> FlexTensor {
        values
    }

    fn shared_product(input: FlexTensor, values: FlexTensor, _uses: &Uses) -> FlexTensor {
        // This way round, flex repacks the few rows and not the large matrix: twice as fast.
        let transposed = Self::float_matmul(values, Self::float_transpose(input));
        Self::float_transpose(transposed).to_contiguous()
    }
}

impl<C: CheckpointStrategy> Sharing for Autodiff<Flex, C> {
    fn share(values: FloatTensor<Self>, uses: &Uses) -> FloatTensor<Self> {
        record::<C, _, 1>(Share, [&values], uses.clone(), values.primitive().clone())
    }

    fn shared_product(
        input: FloatTensor<Self>,
        values: FloatTensor<Self>,
        uses: &Uses,
    ) -> FloatTensor<Self> {
        let factors = [&input, &values].map(|factor| factor.primitive().clone());
        let output = Flex::shared_product(factors[0].clone(), factors[1].clone(), uses);
        record::<C, _, 2>(
            SharedProduct,
            [&input, &values],
            (factors, uses.clone()),
            output,
        )
    }
}

impl<C: CheckpointStrategy> Cell for Autodiff<Flex, C> {
    fn lstm_state(gates: FloatTensor<Self>, cell: FloatTensor<Self>) -> FloatTensor<Self> {
        let inputs = [&gates, &cell].map(|input| input.primitive().to_contiguous());
        let output = Flex::lstm_state(inputs[0].clone(), inputs[1].clone());
        record::<C, _, 2>(LstmState, [&gates, &cell], inputs, output)
    }
}

/// Adds an operation to the graph.
fn record<C: CheckpointStrategy, Operation: Backward<Flex, N>, const N: usize>(
    operation: Operation,
    inputs: [&FloatTensor<Autodiff<Flex, C>>; N],
    state: Operation::State,
    output: FlexTensor,
) -> FloatTensor<Autodiff<Flex, C>> {
    match operation
        .prepare::<C>(inputs.map(|input| input.node()))
        .compute_bound()
        .stateful()
    {
        OpsKind::Tracked(step) => step.finish(state, output),
        OpsKind::UnTracked(step) => step.finish(output),
    }
}

/// Runs after every [`SharedProduct`], as they all descend from it.
#[derive(Debug)]
struct Share;

impl Backward<Flex, 1> for Share {
    type State = Uses;

    fn backward(self, ops: Ops<Uses, 1>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let (inputs, of_outputs) = ops
            .state
            .lock()
            .expect("no holder panics")
            .drain(..)
            .unzip();
        let [inputs, of_outputs] = [inputs, of_outputs].map(|steps| Flex::float_cat(steps, 0));
        if let [Some(values)] = ops.parents {
            gradients.register::<Flex>(
                values.id,
                Flex::float_matmul(Flex::float_transpose(of_outputs), inputs),
            );
        }
    }
}

#[derive(Debug)]
struct SharedProduct;

impl Backward<Flex, 2> for SharedProduct {
    type State = ([FlexTensor; 2], Uses);

    fn backward(self, ops: Ops<Self::State, 2>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let (([input, values], uses), of_output) =
            (ops.state, gradients.consume::<Flex>(&ops.node));
        if let [Some(input), _] = ops.parents {
            gradients.register::<Flex>(input.id, Flex::float_matmul(of_output.clone(), values));
        }
        uses.lock()
            .expect("no holder panics")
            .push((input, of_output));
    }
}

#[derive(Debug)]
struct LstmState;

impl Backward<Flex, 2> for LstmState {
    type State = [FlexTensor; 2];

    fn backward(self, ops: Ops<Self::State, 2>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let ([gates, cell], of_state) = (
            &ops.state,
            gradients.consume::<Flex>(&ops.node).to_contiguous(),
        );
        let found = qhat_kernels::lstm_cell_gradients(
            dense(gates),
            dense(cell),
            width(cell),
            dense(&of_state),
        );
        for ((parent, input), gradient) in ops.parents.iter().zip(&ops.state).zip(found) {
            if let Some(parent) = parent {
                gradients.register::<Flex>(parent.id, matrix(gradient, width(input)));
            }
        }
    }
}
