//! The inner loop, written once over the few instructions that differ between processors.

use std::array::from_fn;
use std::marker::PhantomData;

use super::inputs::Block;
use crate::packed::{DEPTH, Line, PANEL, PackedMatrix, STRIPE};

/// A dot-product instruction. Its unsafe functions need a processor that supports it.
pub(super) trait Dot: Sized {
    const NAME: &str;
    /// Outputs in one vector.
    const LANES: usize;
    /// The most rows in a tile: as many as keep its sums in registers.
    const ROWS: usize;
    /// [`DEPTH`] inputs, as this kernel likes them in memory.
    type Quad: Copy + Sync;
    type Inputs: Copy;
    type Weights: Copy;
    /// `LANES` 32-bit sums, in memory order.
    type Sums: Copy;

    fn is_supported() -> bool;
    fn quad(codes: [i8; DEPTH]) -> Self::Quad;
    unsafe fn zero() -> Self::Sums;
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs;
    /// Reads `LANES * DEPTH` aligned weights.
    unsafe fn load(weights: *const u8) -> Self::Weights;
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums;

    /// Asks for a line ahead of its use, where there is an instruction for that. Any address will do.
    #[inline(always)]
    fn prefetch(_line: *const Line) {}

    /// [`Block::new`], compiled for these instructions.
    unsafe fn quantise(rows: &[f32], weights: &PackedMatrix) -> Block<Self>;
    /// Adds the products for [`STRIPE`] outputs, from `first` on, which nothing else may touch.
    unsafe fn stripe(blocks: &[Block<Self>], weights: &PackedMatrix, first: usize, to: &Output);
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
            first: usize,
            to: &super::Output,
        ) {
            for (at, block) in blocks.iter().enumerate() {
                let corner = [at * Self::ROWS, first];
                // SAFETY: the caller's promises are passed on, and each arm has its block's height.
                unsafe {
                    match block.rows {
                        $($rows => super::tile::tiles::<Self, $rows, $vectors>(block, weights, corner, to),)+
                        _ => unreachable!("a block has at most ROWS rows"),
                    }
                }
            }
        }
    };
}
pub(super) use entry_points;

/// The product, shared between tasks that each write their own columns.
pub(super) struct Output<'a> {
    start: *mut f32,
    rows: usize,
    columns: usize,
    borrow: PhantomData<&'a mut [f32]>,
}

// SAFETY: the only access is `cells`, whose callers keep to their own columns.
unsafe impl Sync for Output<'_> {}

impl<'a> Output<'a> {
    pub fn new(values: &'a mut [f32], columns: usize) -> Self {
        let rows = values.len() / columns;
        Self {
            start: values.as_mut_ptr(),
            rows,
            columns,
            borrow: PhantomData,
        }
    }

    /// Up to `count` cells of a row, less those that are padding.
    ///
    /// # Safety
    /// Nothing else may hold these cells.
    #[inline(always)]
    unsafe fn cells(&self, row: usize, first: usize, count: usize) -> &'a mut [f32] {
        assert!(row < self.rows);
        let (first, end) = (first.min(self.columns), (first + count).min(self.columns));
        // SAFETY: the range lies within one row of the borrowed slice.
        unsafe {
            std::slice::from_raw_parts_mut(self.start.add(row * self.columns + first), end - first)
        }
    }
}

/// Covers one stripe of one block with tiles of `ROWS` by `VECTORS`.
///
/// # Safety
/// As for [`Dot::stripe`]; the block has `ROWS` rows and was made for these weights.
#[inline(always)]
pub(super) unsafe fn tiles<D: Dot, const ROWS: usize, const VECTORS: usize>(
    block: &Block<D>,
    weights: &PackedMatrix,
    [top, left]: [usize; 2],
    to: &Output,
) {
    const { assert!(STRIPE.is_multiple_of(VECTORS * D::LANES)) };
    let (width, depth) = (VECTORS * D::LANES, weights.group_quads());
    // The first block would wait for a stripe's weights while the rest find them in the cache, so
    // each block fetches its share of the next stripe.
    let share = ((left + STRIPE) / PANEL + top / D::ROWS) * weights.quads();
    for first in (left..left + STRIPE).step_by(width) {
        for (group, rows) in block.groups.chunks_exact(ROWS).enumerate() {
            let quads = &block.quads[group * depth * ROWS..][..depth * ROWS];
            let lines = &weights.lines[first / PANEL * weights.quads() + group * depth..];
            let ahead = weights.lines.as_ptr().wrapping_add(share + group * depth);
            // SAFETY: outputs are padded to whole stripes, so every panel of the tile exists.
            let sums = unsafe {
                sum::<D, ROWS, VECTORS>(quads, lines, first % PANEL, weights.quads(), ahead)
            };

            let scales = &weights.scales[group * weights.padded_outputs() + first..][..width];
            for (row, (sums, input)) in sums.iter().zip(rows).enumerate() {
                // SAFETY: `Sums` is `LANES` integers, and the caller owns this stripe.
                let (sums, cells) = unsafe {
                    let sums = std::slice::from_raw_parts(sums.as_ptr().cast::<i32>(), width);
                    (sums, to.cells(top + row, first, width))
                };
                let value = |at: usize| {
                    sums[at].wrapping_sub(input.excess) as f32 * scales[at] * input.scale
                };
                // The loop of known length is the one that unrolls into vector instructions.
                if cells.len() == width {
                    (0..width).for_each(|at| cells[at] += value(at));
                } else {
                    (0..cells.len()).for_each(|at| cells[at] += value(at));
                }
            }
        }
    }
}

/// # Safety
/// `lines` holds the tile's panels, `panel_lines` apart, each as deep as `quads`.
#[inline(always)]
unsafe fn sum<D: Dot, const ROWS: usize, const VECTORS: usize>(
    quads: &[D::Quad],
    lines: &[Line],
    first_lane: usize,
    panel_lines: usize,
    mut ahead: *const Line,
) -> [[D::Sums; VECTORS]; ROWS] {
    let offsets: [usize; VECTORS] = from_fn(|vector| {
        let lane = vector * D::LANES;
        lane / PANEL * panel_lines * size_of::<Line>() + lane % PANEL * DEPTH
    });
    // SAFETY: the reads stay within the panels and the quads that the caller vouches for.
    unsafe {
        let mut sums = [[D::zero(); VECTORS]; ROWS];
        let mut line = lines.as_ptr().cast::<u8>().add(first_lane * DEPTH);
        for quads in quads.as_chunks::<ROWS>().0 {
            let mut weights = [D::load(line); VECTORS];
            for vector in 1..VECTORS {
                weights[vector] = D::load(line.add(offsets[vector]));
            }
            for row in 0..ROWS {
                let inputs = D::broadcast(&quads[row]);
                for vector in 0..VECTORS {
                    sums[row][vector] = D::dot(sums[row][vector], weights[vector], inputs);
                }
            }
            D::prefetch(ahead);
            ahead = ahead.wrapping_add(1);
            line = line.wrapping_add(size_of::<Line>());
        }
        sums
    }
}
