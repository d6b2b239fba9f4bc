//! Plain Rust, for processors that have no kernel of their own.

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

const LANES: usize = 4;

pub(super) struct Portable;

impl Dot for Portable {
    const NAME: &str = "portable";
    const LANES: usize = LANES;
    type Quad = [i8; DEPTH];
    type Inputs = [i8; DEPTH];
    type Weights = [[u8; DEPTH]; LANES];
    type Sums = [i32; LANES];

    entry_points!(1 x 4, 2 x 2);

    fn is_supported() -> bool {
        true
    }

    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        codes
    }

    unsafe fn splat(lane: i32) -> Self::Sums {
        [lane; LANES]
    }

    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        unsafe { *quad }
    }

    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at a vector of weights.
        unsafe { *weights.cast() }
    }

    #[inline(always)]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        std::array::from_fn(|lane| {
            let products =
                (0..DEPTH).map(|at| i32::from(weights[lane][at]) * i32::from(inputs[at]));
            sums[lane].wrapping_add(products.sum())
        })
    }
}
