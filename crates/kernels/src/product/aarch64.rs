//! NEON, which every 64-bit Arm processor has.

use std::arch::aarch64::*;

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

pub(super) struct Neon;

impl Dot for Neon {
    const NAME: &str = "neon";
    const LANES: usize = 4;
    type Quad = i32;
    type Inputs = int8x16_t;
    type Weights = int8x16_t;
    type Sums = int32x4_t;

    entry_points!(#[target_feature(enable = "neon")] 1 x 8, 2 x 4, 3 x 4, 4 x 4);

    fn is_supported() -> bool {
        std::arch::is_aarch64_feature_detected!("neon")
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        bytemuck::cast(codes)
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn splat(lane: i32) -> Self::Sums {
        vdupq_n_s32(lane)
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        vreinterpretq_s8_s32(unsafe { vld1q_dup_s32(quad) })
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at an aligned vector of weights.
        unsafe { vld1q_s8(weights.cast()) }
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        let low = vmull_s8(vget_low_s8(weights), vget_low_s8(inputs));
        // Seven-bit weights keep the sum of a pair within 16 bits.
        vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(weights, inputs)))
    }
}
