//! The inner loop, written once over the few instructions that differ between processors.

use std::array::from_fn;

use super::inputs::Block;
use super::output::Output;
use crate::packed::{DEPTH, Line, PANEL, PackedMatrix, STRIPE};

/// A dot-product instruction. Its unsafe functions need a processor that supports it.
pub(super) trait Dot: Sized {
    const NAME: &str;
    /// Outputs in one vector.
    const LANES: usize;
    /// The most rows in a tile: as many as keep its sums in registers.
    const ROWS: usize;
    /// Whether [`Self::dot`] keeps two wrapping 16-bit sums in each lane. Without an instruction
    /// for the whole dot product that halves the multiplications, but it allows only
    /// [short runs](super::runs).
    const IS_NARROW: bool = false;
    /// [`DEPTH`] inputs, as this kernel likes them in memory.
    type Quad: Copy + Sync;
    type Inputs: Copy;
    type Weights: Copy;
    /// `LANES` 32-bit sums, in memory order.
    type Sums: Copy;

    fn is_supported() -> bool;
    fn quad(codes: [i8; DEPTH]) -> Self::Quad;
    unsafe fn splat(lane: i32) -> Self::Sums;
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs;
    /// Reads `LANES * DEPTH` aligned weights.
    unsafe fn load(weights: *const u8) -> Self::Weights;
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums;

    /// Adds both 16-bit halves of each lane to `sums`. Only a narrow kernel has it.
    unsafe fn widen(_sums: Self::Sums, _halves: Self::Sums) -> Self::Sums {
        unreachable!("the sums are wide already")
    }

    /// [`Block::new`], compiled for these instructions.
    unsafe fn quantise(rows: &[f32], weights: &PackedMatrix) -> Block<Self>;
    /// Adds the products for a stripe, whose columns of the output nothing else may touch.
    unsafe fn stripe(blocks: &[Block<Self>], weights: &PackedMatrix, stripe: Stripe, to: &Output);
}

/// [`STRIPE`] outputs that are multiplied together.
#[derive(Clone, Copy)]
pub(super) struct Stripe {
    /// Any of the weights' panels.
    pub panels: [usize; STRIPE / PANEL],
    /// The panel that will be wanted after them.
    pub next: usize,
    /// The column of the output from which their products lie side by side.
    pub left: usize,
}

impl Stripe {
    /// The outputs from `first` on, in their own columns.
    pub fn at(first: usize) -> Self {
        Self {
            panels: from_fn(|at| first / PANEL + at),
            next: (first + STRIPE) / PANEL,
            left: first,
        }
    }
}

/// Writes [`Dot::quantise`] and [`Dot::stripe`], given the vectors in a tile of each height.
macro_rules! entry_points {
    ($(#[$features:meta])? $($rows:literal x $vectors:literal),+) => {
        const ROWS: usize = [$($rows),+].len();

        $(#[$features])?
        unsafe fn quantise(
            rows: &[f32],
            weights: &crate::PackedMatrix,
        ) -> super::Block<Self> {
            super::Block::new(rows, weights)
        }

        $(#[$features])?
        unsafe fn stripe(
            blocks: &[super::Block<Self>],
            weights: &crate::PackedMatrix,
            stripe: super::Stripe,
            to: &super::Output,
        ) {
            for (at, block) in blocks.iter().enumerate() {
                // The first block would wait for a stripe's weights while the rest find them in
                // the cache, so each block fetches its share of the next stripe.
                let stripe = super::Stripe { next: stripe.next + at, ..stripe };
                // SAFETY: the caller's promises are passed on, and each arm has its block's height.
                unsafe {
                    match block.rows {
                        $($rows => super::tile::tiles::<Self, $rows, $vectors>(block, weights, stripe, at * Self::ROWS, to),)+
                        _ => unreachable!("a block has at most ROWS rows"),
                    }
                }
            }
        }
    };
}
pub(super) use entry_points;

/// Covers one stripe of one block with tiles of `ROWS` by `VECTORS`.
///
/// # Safety
/// As for [`Dot::stripe`]; the block has `ROWS` rows and was made for these weights.
#[inline(always)]
pub(super) unsafe fn tiles<D: Dot, const ROWS: usize, const VECTORS: usize>(
    block: &Block<D>,
    weights: &PackedMatrix,
    stripe: Stripe,
    top: usize,
    to: &Output,
) {
    const { assert!(STRIPE.is_multiple_of(VECTORS * D::LANES)) };
    let (width, depth) = (VECTORS * D::LANES, weights.group_quads());
    let (span, runs) = (width.min(PANEL), depth.div_ceil(block.run));
    for first in (0..STRIPE).step_by(width) {
        let panel = |lane: usize| stripe.panels[first / PANEL + lane / PANEL];
        for (group, steps) in block.steps.as_chunks::<ROWS>().0.iter().enumerate() {
            let line = |panel: usize| panel * weights.quads() + group * depth;
            // `from_fn` would not be inlined into a function with features of its own.
            let mut columns = [std::ptr::null(); VECTORS];
            for (column, lane) in columns.iter_mut().zip((0..).step_by(D::LANES)) {
                let lines = weights.lines[line(panel(lane))..][..depth].as_ptr();
                let offset = (first % PANEL + lane % PANEL) * DEPTH;
                // SAFETY: the offset lies within the first of these lines.
                *column = unsafe { lines.cast::<u8>().add(offset) };
            }
            let ahead = weights.lines.as_ptr().wrapping_add(line(stripe.next));
            let quads = &block.quads.as_chunks().0[group * depth..][..depth];
            let starts = &block.starts.as_chunks().0[group * runs..][..runs];
            // SAFETY: each column has `depth` lines, one for each of the quads.
            let sums = unsafe { sum::<D, ROWS, VECTORS>(quads, block.run, starts, columns, ahead) };

            for lane in (0..width).step_by(span) {
                let output = panel(lane) * PANEL + first % PANEL;
                let scales = &weights.scales[group * weights.padded_outputs() + output..][..span];
                for (row, (sums, step)) in sums.iter().zip(steps).enumerate() {
                    // SAFETY: `Sums` is `LANES` integers, and the caller owns these columns.
                    let (sums, cells) = unsafe {
                        let sums = sums.as_ptr().cast::<i32>().add(lane);
                        let cells = to.cells(top + row, stripe.left + first + lane, span);
                        (std::slice::from_raw_parts(sums, span), cells)
                    };
                    let value = |at: usize| sums[at] as f32 * scales[at] * step;
                    // The loop of known length is the one that unrolls into vector instructions.
                    if cells.len() == span {
                        let mut values = [0.0; PANEL];
                        (0..span).for_each(|at| values[at] = value(at));
                        (0..span).for_each(|at| cells[at] += values[at]);
                    } else {
                        (0..cells.len()).for_each(|at| cells[at] += value(at));
                    }
                }
            }
        }
    }
}

/// Sums one group, in runs of `run` quads that each begin from their `starts`.
///
/// # Safety
/// Each of `columns` points at a vector of weights, with another a line further on for each of `quads`.
#[inline(always)]
unsafe fn sum<D: Dot, const ROWS: usize, const VECTORS: usize>(
    quads: &[[D::Quad; ROWS]],
    run: usize,
    starts: &[[i32; ROWS]],
    columns: [*const u8; VECTORS],
    ahead: *const Line,
) -> [[D::Sums; VECTORS]; ROWS] {
    // SAFETY: the reads stay within the lines and the quads that the caller vouches for.
    unsafe {
        let mut totals = [[D::splat(0); VECTORS]; ROWS];
        let mut place = 0;
        for (quads, starts) in quads.chunks(run).zip(starts) {
            let mut sums = [[D::splat(0); VECTORS]; ROWS];
            for row in 0..ROWS {
                sums[row] = [D::splat(starts[row]); VECTORS];
            }
            for quads in quads {
                let offset = place * size_of::<Line>();
                let mut weights = [D::load(columns[0].add(offset)); VECTORS];
                for vector in 1..VECTORS {
                    weights[vector] = D::load(columns[vector].add(offset));
                }
                for row in 0..ROWS {
                    let inputs = D::broadcast(&quads[row]);
                    for vector in 0..VECTORS {
                        sums[row][vector] = D::dot(sums[row][vector], weights[vector], inputs);
                    }
                }
                prefetch(ahead.wrapping_add(place));
                place += 1;
            }
            if !D::IS_NARROW {
                return sums;
            }
            for row in 0..ROWS {
                for vector in 0..VECTORS {
                    totals[row][vector] = D::widen(totals[row][vector], sums[row][vector]);
                }
            }
        }
        totals
    }
}

/// Asks for a line ahead of its use, where there is an instruction for that. Any address will do.
#[inline(always)]
fn prefetch(_line: *const Line) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it reads nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(_line.cast());
    }
}
