//! An LSTM cell and its gradient, each in one pass.
//!
//! A row of gates is the input, forget and output gates and then the candidate, before their
//! activations.

use rten_simd::SimdUnaryOp;
use rten_vecmath::{Sigmoid, Tanh};

/// Gates `[rows, 4 * width]` and the cell state `[rows, width]` to the next `[hidden, cell]` state,
/// `[rows, 2 * width]`.
pub fn lstm_cell(gates: &[f32], cell: &[f32], width: usize) -> Vec<f32> {
    let mut state = vec![0.0; 2 * cell.len()];
    let rows = gates.chunks_exact(4 * width).zip(cell.chunks_exact(width));
    for ((gates, cell), state) in rows.zip(state.chunks_exact_mut(2 * width)) {
        let row = Activations::new(gates, cell);
        let [_, _, output, _] = row.gates();
        let (hidden, next) = state.split_at_mut(width);
        next.copy_from_slice(&row.cell);
        for ((hidden, output), squashed) in hidden.iter_mut().zip(output).zip(&row.squashed) {
            *hidden = output * squashed;
        }
    }
    state
}

/// From the gradient of [`lstm_cell`]'s result, those of its gates and of its cell state.
pub fn lstm_cell_gradients(
    gates: &[f32],
    cell: &[f32],
    width: usize,
    of_state: &[f32],
) -> [Vec<f32>; 2] {
    let (mut of_gates, mut of_cell) = (
        Vec::with_capacity(gates.len()),
        Vec::with_capacity(cell.len()),
    );
    let rows = gates.chunks_exact(4 * width).zip(cell.chunks_exact(width));
    for ((gates, cell), of_state) in rows.zip(of_state.chunks_exact(2 * width)) {
        let row = Activations::new(gates, cell);
        let [input, forget, output, candidate] = row.gates();
        let (of_hidden, of_next) = (&of_state[..width], &of_state[width..][..width]);
        let (squashed, units) = (&row.squashed[..width], || 0..width);
        let through_hidden = |at: usize| of_hidden[at] * output[at] * tanh_slope(squashed[at]);
        let of_next: Vec<f32> = units().map(|at| of_next[at] + through_hidden(at)).collect();

        of_gates.extend(units().map(|at| of_next[at] * candidate[at] * sigmoid_slope(input[at])));
        of_gates.extend(units().map(|at| of_next[at] * cell[at] * sigmoid_slope(forget[at])));
        of_gates.extend(units().map(|at| of_hidden[at] * squashed[at] * sigmoid_slope(output[at])));
        of_gates.extend(units().map(|at| of_next[at] * input[at] * tanh_slope(candidate[at])));
        of_cell.extend(units().map(|at| of_next[at] * forget[at]));
    }
    [of_gates, of_cell]
}

/// Of one row.
struct Activations {
    gates: Vec<f32>,
    /// The next cell state, and its tanh.
    cell: Vec<f32>,
    squashed: Vec<f32>,
}

impl Activations {
    fn new(gates: &[f32], previous: &[f32]) -> Self {
        let mut gates = gates.to_vec();
        let (sigmoids, candidate) = gates.split_at_mut(3 * previous.len());
        Sigmoid {}.map_mut(sigmoids);
        Tanh {}.map_mut(candidate);

        let [input, forget, _, candidate] = quarters(&gates);
        let next = |at: usize| forget[at] * previous[at] + input[at] * candidate[at];
        let cell: Vec<f32> = (0..previous.len()).map(next).collect();
        let mut squashed = cell.clone();
        Tanh {}.map_mut(&mut squashed);
        Self {
            gates,
            cell,
            squashed,
        }
    }

    fn gates(&self) -> [&[f32]; 4] {
        quarters(&self.gates)
    }
}

fn quarters(row: &[f32]) -> [&[f32]; 4] {
    let width = row.len() / 4;
    std::array::from_fn(|at| &row[at * width..][..width])
}

/// Each slope is taken from the function's value.
fn sigmoid_slope(value: f32) -> f32 {
    value * (1.0 - value)
}

fn tanh_slope(value: f32) -> f32 {
    1.0 - value * value
}
