//! Input rows, rounded to 8 bits and interleaved for a tile.

use super::runs;
use super::tile::Dot;
use crate::packed::{DEPTH, PackedMatrix};

/// Adding this leaves a small float's nearest integer in the low bits of the sum.
const ROUNDER: f32 = (3 << 22) as f32;

/// Up to `D::ROWS` rows of input.
pub(super) struct Block<D: Dot> {
    pub rows: usize,
    /// `[quads, rows]`
    pub quads: Vec<D::Quad>,
    /// `[groups, rows]`: what a code of one stands for
    pub steps: Vec<f32>,
    /// The quads of a group that are summed in one go.
    pub run: usize,
    /// `[groups, runs, rows]`: where each sum starts, so as to cancel the weights' offset
    pub starts: Vec<i32>,
}

impl<D: Dot> Block<D> {
    /// Inlined into each kernel, so that its loops vectorise with that kernel's instructions.
    #[inline(always)]
    pub fn new(input: &[f32], weights: &PackedMatrix) -> Self {
        let ([_, inputs], depth) = (weights.shape(), weights.group_quads());
        let (rows, groups) = (input.len() / inputs, inputs / weights.group());
        let mut steps = vec![0.0; groups * rows];
        // `[rows, groups, depth]`
        let mut codes = vec![[0; DEPTH]; rows * groups * depth];
        let each_group = input.chunks(weights.group()).zip(codes.chunks_mut(depth));
        for (at, (values, codes)) in each_group.enumerate() {
            steps[at % groups * rows + at / groups] =
                round(values, i8::MAX.into(), codes.as_flattened_mut());
        }

        let run = match D::IS_NARROW {
            true => runs::longest(&codes, weights),
            false => depth,
        };
        let mut quads = vec![D::quad([0; DEPTH]); codes.len()];
        let mut starts = vec![0; groups * depth.div_ceil(run) * rows];
        for (row, codes) in codes.chunks_exact(groups * depth).enumerate() {
            for (interleaved, &quad) in quads.chunks_exact_mut(rows).zip(codes) {
                interleaved[row] = D::quad(quad);
            }
            let mut at = row;
            for group in codes.chunks(depth) {
                for codes in group.chunks(run) {
                    starts[at] = runs::start(codes, D::IS_NARROW);
                    at += rows;
                }
            }
        }
        Self {
            rows,
            quads,
            steps,
            run,
            starts,
        }
    }
}

/// Rounds to the finest steps that keep codes within `largest_code`, and gives the step.
#[inline(always)]
pub(crate) fn round(values: &[f32], largest_code: f32, codes: &mut [i8]) -> f32 {
    // Magnitudes order as their bits do, and an integer maximum vectorises everywhere.
    let largest = values
        .iter()
        .fold(0, |largest, value| value.abs().to_bits().max(largest));
    let scale = (f32::from_bits(largest) / largest_code).max(f32::MIN_POSITIVE);
    let inverse = scale.recip();
    for (code, value) in codes.iter_mut().zip(values) {
        *code = (value * inverse + ROUNDER).to_bits() as i8;
    }
    scale
}
