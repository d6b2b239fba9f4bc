//! WebAssembly's first SIMD, whose dot product takes pairs of 16-bit lanes.
//!
//! Read as 16 bits, two weights are `even + 256 * odd`. So `even * a + odd * b` is
//! `both * a + odd * (b - 256 * a)`, and one shift is all the unpacking that the weights need.

use std::arch::wasm32::*;

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

pub(super) struct Simd128;

impl Dot for Simd128 {
    const NAME: &str = "simd128";
    const LANES: usize = 4;
    type Quad = [u32; 2];
    type Inputs = [v128; 2];
    type Weights = [v128; 2];
    type Sums = v128;

    entry_points!(1 x 4, 2 x 2);

    fn is_supported() -> bool {
        true
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        let [a, b, c, d] = codes.map(i16::from);
        bytemuck::cast([a, c, b - 256 * a, d - 256 * c])
    }

    #[inline(always)]
    unsafe fn splat(lane: i32) -> Self::Sums {
        i32x4_splat(lane)
    }

    #[inline(always)]
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        unsafe {
            [
                v128_load32_splat(quad.cast()),
                v128_load32_splat(quad.cast::<u32>().add(1)),
            ]
        }
    }

    #[inline(always)]
    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at an aligned vector of weights.
        let both = unsafe { v128_load(weights.cast()) };
        [both, u16x8_shr(both, 8)]
    }

    #[inline(always)]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        let sums = i32x4_add(sums, i32x4_dot_i16x8(weights[0], inputs[0]));
        i32x4_add(sums, i32x4_dot_i16x8(weights[1], inputs[1]))
    }
}
