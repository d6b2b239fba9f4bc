//! Cheap estimates of an output layer's logits, from the directions in which they vary most.

mod directions;

use std::array::from_fn;
use std::sync::Arc;

use crate::packed::{DEPTH, MAX_BITS, PANEL, STRIPE};
use crate::product::round;
use crate::{InstructionSet, PackedMatrix};
use directions::{apply, dot, leading_eigenvectors, second_moments};

/// The least share of the variance that a screen must account for. t5-small's accounts for 0.94.
const MIN_EXPLAINED: f32 = 0.9;
/// Outputs whose estimates lie together. Each stripe of them holds one output of each panel, so
/// the highest in a panel is found lane by lane.
pub(crate) const BAND: usize = STRIPE * PANEL;

/// A product of low rank that stands for a [`PackedMatrix`]. See [`InstructionSet::rank`].
#[derive(Debug)]
pub struct Screen {
    /// `[rank, inputs]`
    pub(crate) reducer: Arc<PackedMatrix>,
    /// `[outputs in whole bands, rank]`
    pub(crate) estimator: PackedMatrix,
}

impl Screen {
    /// Gives a reducer, which takes an input to `rank` values, and the directions that these
    /// values stand for: both `[rank, inputs]`. `spread` is the usual size of each input.
    ///
    /// None if so few directions leave too much of the outputs' variance unexplained.
    pub fn factors(weights: &PackedMatrix, spread: &[f32], rank: usize) -> Option<[Vec<f32>; 2]> {
        let [_, inputs] = weights.shape();
        assert!(spread.len() == inputs && rank <= inputs);
        let floor = spread.iter().map(|size| size.abs()).sum::<f32>() / inputs as f32 / 100.0;
        let spread: Vec<f32> = spread
            .iter()
            .map(|size| size.abs() + floor + 1e-12)
            .collect();
        let moments = second_moments(weights, &spread);
        let basis = leading_eigenvectors(&moments, inputs, rank);
        let variance = |direction: &[f32]| dot(direction, &apply(&moments, direction));
        let explained: f32 = basis.chunks(inputs).map(variance).sum();
        let share = explained / moments.iter().step_by(inputs + 1).sum::<f32>();
        // Both act on inputs that have met the column scales, as those round best.
        let size = |at: usize| spread[at % inputs] * weights.column_scale(at % inputs);
        let entries = basis.iter().enumerate();
        let factors = entries.map(|(at, value)| (value / size(at), value * size(at)));
        (share >= MIN_EXPLAINED).then(|| factors.unzip::<_, _, Vec<_>, Vec<_>>().into())
    }

    /// Takes the [factors](Self::factors) of these weights.
    pub fn new(
        weights: &PackedMatrix,
        reducer: Arc<PackedMatrix>,
        directions: &PackedMatrix,
    ) -> Self {
        let ([outputs, inputs], [rank, _]) = (weights.shape(), reducer.shape());
        assert_eq!([reducer.shape(), directions.shape()], [[rank, inputs]; 2]);
        let directions: Vec<f32> = (0..rank).flat_map(|at| directions.row(at)).collect();
        let mut estimator = PackedMatrix::zeros(outputs.next_multiple_of(BAND), rank);
        let mut steps = vec![];
        // A few at a time, because WebAssembly never gives memory back.
        for directions in directions.chunks(PANEL * inputs) {
            let columns = InstructionSet::best().multiply_scaled(directions, weights);
            for columns in columns.chunks(DEPTH * outputs) {
                steps.extend(fill(&mut estimator, steps.len() / DEPTH, columns, outputs));
            }
        }
        Self {
            reducer,
            estimator: estimator.with_column_scales(Some(steps)),
        }
    }
}

/// Rounds up to [`DEPTH`] columns into one quad of the estimator, and gives their steps.
#[inline(never)]
fn fill(estimator: &mut PackedMatrix, quad: usize, columns: &[f32], outputs: usize) -> Vec<f32> {
    let largest_code = f32::from((1i8 << (MAX_BITS - 1)) - 1);
    let mut codes = vec![0; DEPTH * outputs];
    let columns = columns.chunks(outputs).zip(codes.chunks_mut(outputs));
    let steps = columns
        .map(|(column, codes)| round(column, largest_code, codes))
        .collect();
    estimator.set_quads(quad, |at| {
        let output = at / BAND * BAND + at % STRIPE * PANEL + at % BAND / STRIPE;
        from_fn(|column| codes[column * outputs + output.min(outputs - 1)])
    });
    steps
}
