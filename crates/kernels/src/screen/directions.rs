//! Finds the directions in which a matrix's outputs vary most.
//!
//! The arithmetic has one order everywhere, so every platform writes the same bundle.

use std::array::from_fn;

use crate::PackedMatrix;

/// Rounds of subspace iteration. More turn the weakest directions only among their equals.
const ROUNDS: usize = 12;
/// Rows of the weights that are held as floats at once.
const CHUNK: usize = 256;
/// Vocabularies list their commonest tokens first, and those matter most: a row counts for one over
/// its place, from this place on.
const FIRST_PLACE: f32 = 1000.0;

/// `[inputs, inputs]`: the sum over the rows of each two weights' product, times their spreads.
pub(super) fn second_moments(weights: &PackedMatrix, spread: &[f32]) -> Vec<f32> {
    let [outputs, inputs] = weights.shape();
    let mut moments = vec![0.0; inputs * inputs];
    for first in (0..outputs).step_by(CHUNK) {
        let mut columns = vec![[0.0; CHUNK]; inputs];
        for row in first..outputs.min(first + CHUNK) {
            let share = (FIRST_PLACE + row as f32).sqrt().recip();
            for (input, weight) in weights.row(row).into_iter().enumerate() {
                columns[input][row - first] = weight * spread[input] * share;
            }
        }
        for (one, column) in columns.iter().enumerate() {
            for other in 0..=one {
                moments[one * inputs + other] += dot(column, &columns[other]);
            }
        }
    }
    for (one, other) in (0..inputs).flat_map(|one| (0..one).map(move |other| (one, other))) {
        moments[other * inputs + one] = moments[one * inputs + other];
    }
    moments
}

/// `[count, size]`, orthonormal, for a symmetric `matrix` with no negative eigenvalue.
pub(super) fn leading_eigenvectors(matrix: &[f32], size: usize, count: usize) -> Vec<f32> {
    let mut axes: Vec<usize> = (0..size).collect();
    axes.sort_by(|&a, &b| matrix[b * size + b].total_cmp(&matrix[a * size + a]));
    let axis = |&axis: &usize| (0..size).map(move |at| f32::from(at == axis));
    let mut basis: Vec<f32> = axes[..count].iter().flat_map(axis).collect();
    for at in (0..count).cycle().take(ROUNDS * count) {
        let (earlier, rest) = basis.split_at_mut(at * size);
        let mut vector = apply(matrix, &rest[..size]);
        // Twice, as the first pass leaves rounding errors that may be larger than what remains.
        for other in earlier.chunks(size).chain(earlier.chunks(size)) {
            let share = dot(&vector, other);
            let pairs = vector.iter_mut().zip(other);
            pairs.for_each(|(value, other)| *value -= share * other);
        }
        let squares = vector.iter().map(|&value| f64::from(value).powi(2));
        let length = (squares.sum::<f64>().sqrt() as f32).max(f32::MIN_POSITIVE);
        let pairs = rest.iter_mut().zip(vector);
        pairs.for_each(|(old, new)| *old = new / length);
    }
    basis
}

pub(super) fn apply(matrix: &[f32], vector: &[f32]) -> Vec<f32> {
    let rows = matrix.chunks(vector.len());
    rows.map(|row| dot(row, vector)).collect()
}

pub(super) fn dot(left: &[f32], right: &[f32]) -> f32 {
    let (left, left_rest) = left.as_chunks::<16>();
    let (right, right_rest) = right.as_chunks::<16>();
    let mut sums = [0.0; 16];
    for (left, right) in left.iter().zip(right) {
        sums = from_fn(|at| sums[at] + left[at] * right[at]);
    }
    let rest = left_rest.iter().zip(right_rest).map(|(a, b)| a * b);
    sums.iter().sum::<f32>() + rest.sum::<f32>()
}
