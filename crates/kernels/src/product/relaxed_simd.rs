//! WebAssembly's relaxed SIMD, whose dot product is one instruction on recent processors.

use std::arch::wasm32::*;

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

pub(super) struct RelaxedSimd<const IS_NARROW: bool>;

impl<const IS_NARROW: bool> Dot for RelaxedSimd<IS_NARROW> {
    const NAME: &str = if IS_NARROW {
        "relaxed-simd, narrow"
    } else {
        "relaxed-simd"
    };
    const IS_NARROW: bool = IS_NARROW;
    const LANES: usize = 4;
    type Quad = u32;
    type Inputs = v128;
    type Weights = v128;
    type Sums = v128;

    // Taller tiles make V8 spill registers, and wider ones read memory more slowly.
    entry_points!(#[target_feature(enable = "relaxed-simd")] 1 x 4, 2 x 4);

    fn is_supported() -> bool {
        // A runtime without relaxed SIMD refuses the whole module.
        !IS_NARROW || is_made_of_pairs()
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        bytemuck::cast(codes)
    }

    #[inline]
    #[target_feature(enable = "relaxed-simd")]
    unsafe fn splat(lane: i32) -> Self::Sums {
        i32x4_splat(lane)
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
        match IS_NARROW {
            true => i16x8_add(sums, i16x8_relaxed_dot_i8x16_i7x16(inputs, weights)),
            false => i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, sums),
        }
    }

    #[inline(always)]
    unsafe fn widen(sums: Self::Sums, halves: Self::Sums) -> Self::Sums {
        i32x4_add(sums, i32x4_extadd_pairwise_i16x8(halves))
    }
}

/// Whether the processor lacks the instruction, so that the runtime builds it from x86's product
/// of pairs. That one gives itself away by saturating on weights that are out of range.
#[target_feature(enable = "relaxed-simd")]
fn is_made_of_pairs() -> bool {
    let [inputs, weights] = std::hint::black_box([i8x16_splat(i8::MAX), u8x16_splat(u8::MAX)]);
    let sums = i32x4_relaxed_dot_i8x16_i7x16_add(inputs, weights, i32x4_splat(0));
    i32x4_extract_lane::<0>(sums) == 2 * i32::from(i16::MAX)
}
