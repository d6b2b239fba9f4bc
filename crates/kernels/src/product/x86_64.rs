//! AVX-512 VNNI and AVX2.

use std::arch::x86_64::*;

use super::tile::{Dot, entry_points};
use crate::packed::DEPTH;

pub(super) struct Avx512Vnni;

impl Dot for Avx512Vnni {
    const NAME: &str = "avx512-vnni";
    const LANES: usize = 16;
    type Quad = i32;
    type Inputs = __m512i;
    type Weights = __m512i;
    type Sums = __m512i;

    entry_points!(#[target_feature(enable = "avx512vnni,avx512bw")] 1 x 4, 2 x 4, 3 x 4, 4 x 4, 5 x 4, 6 x 4);

    fn is_supported() -> bool {
        is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        bytemuck::cast(codes)
    }

    #[inline]
    #[target_feature(enable = "avx512vnni,avx512bw")]
    unsafe fn splat(lane: i32) -> Self::Sums {
        _mm512_set1_epi32(lane)
    }

    #[inline]
    #[target_feature(enable = "avx512vnni,avx512bw")]
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        _mm512_set1_epi32(unsafe { *quad })
    }

    #[inline]
    #[target_feature(enable = "avx512vnni,avx512bw")]
    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at an aligned vector of weights.
        unsafe { _mm512_load_si512(weights.cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx512vnni,avx512bw")]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        _mm512_dpbusd_epi32(sums, weights, inputs)
    }
}

pub(super) struct Avx2;

impl Dot for Avx2 {
    const NAME: &str = "avx2";
    const LANES: usize = 8;
    const IS_NARROW: bool = true;
    type Quad = i32;
    type Inputs = __m256i;
    type Weights = __m256i;
    type Sums = __m256i;

    entry_points!(#[target_feature(enable = "avx2")] 1 x 8, 2 x 4, 3 x 2, 4 x 2, 5 x 2);

    fn is_supported() -> bool {
        is_x86_feature_detected!("avx2")
    }

    #[inline(always)]
    fn quad(codes: [i8; DEPTH]) -> Self::Quad {
        bytemuck::cast(codes)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn splat(lane: i32) -> Self::Sums {
        _mm256_set1_epi32(lane)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn broadcast(quad: *const Self::Quad) -> Self::Inputs {
        // SAFETY: the caller points at a quad.
        _mm256_set1_epi32(unsafe { *quad })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn load(weights: *const u8) -> Self::Weights {
        // SAFETY: the caller points at an aligned vector of weights.
        unsafe { _mm256_load_si256(weights.cast()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn dot(sums: Self::Sums, weights: Self::Weights, inputs: Self::Inputs) -> Self::Sums {
        // Seven-bit weights keep the sum of a pair from saturating.
        _mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, inputs))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    unsafe fn widen(sums: Self::Sums, halves: Self::Sums) -> Self::Sums {
        _mm256_add_epi32(sums, _mm256_madd_epi16(halves, _mm256_set1_epi16(1)))
    }
}
