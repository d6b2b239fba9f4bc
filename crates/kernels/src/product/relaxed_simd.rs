//! WebAssembly's relaxed SIMD, whose dot product is one instruction on recent processors.

use std::arch::wasm32::*;

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

pub(super) struct RelaxedSimd;

impl Dot for RelaxedSimd {
    const NAME: &str = "relaxed-simd";
    const LANES: usize = 4;
    type Quad = u32;
    type Inputs = v128;
    type Weights = v128;
    type Sums = v128;

    // Taller tiles make V8 spill registers, and wider ones read memory more slowly.
    entry_points!(#[target_feature(enable = "relaxed-simd")] 1 x 4, 2 x 4);

    fn is_supported() -> bool {
        // A runtime without it refuses the whole module.
        true
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        bytemuck::cast(codes)
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn zero() -> Self::Sums {
        i32x4_splat(0)
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        unsafe { v128_load32_splat(quad) }
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at an aligned vector of weights.
        unsafe { v128_load(weights.cast()) }
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sums)
    }
}
