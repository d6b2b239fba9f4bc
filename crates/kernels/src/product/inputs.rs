//! Input rows, rounded to 8 bits and interleaved for a tile.

use super::tile::Dot;
use crate::packed::{DEPTH, OFFSET, PackedMatrix};

/// Adding this leaves a small float's nearest integer in the low bits of the sum.
const ROUNDER: f32 = (3 << 22) as f32;

/// Up to `D::ROWS` rows of input.
pub(super) struct Block<D: Dot> {
    pub rows: usize,
    /// `[quads, rows]`
    pub quads: Vec<D::Quad>,
    /// `[groups, rows]`
    pub groups: Vec<Group>,
}

/// What turns the integer sum over one group of one row into a float.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub scale: f32,
    /// What the weights' offset adds to the sum.
    pub excess: i32,
}

impl<D: Dot> Block<D> {
    /// Inlined into each kernel, so that its loops vectorise with that kernel's instructions.
    #[inline(always)]
    pub fn new(input: &[f32], weights: &PackedMatrix) -> Self {
        let [_, inputs] = weights.shape();
        let rows = input.len() / inputs;
        let mut quads = vec![D::quad([0; DEPTH]); weights.quads() * rows];
        let mut groups = vec![Group::default(); inputs / weights.group() * rows];
        let mut codes = vec![[0; DEPTH]; weights.quads()];
        for (row, values) in input.chunks_exact(inputs).enumerate() {
            let code_groups = codes.as_flattened_mut().chunks_mut(weights.group());
            for (at, (values, codes)) in values.chunks(weights.group()).zip(code_groups).enumerate()
            {
                let scale = round(values, i8::MAX.into(), codes);
                let sum: i32 = codes.iter().map(|&code| i32::from(code)).sum();
                let excess = sum.wrapping_mul(OFFSET.into());
                groups[at * rows + row] = Group { scale, excess };
            }
            for (interleaved, &quad) in quads.chunks_exact_mut(rows).zip(&codes) {
                interleaved[row] = D::quad(quad);
            }
        }
        Self {
            rows,
            quads,
            groups,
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
