//! The product of float rows and packed weights, by the best instructions at hand.
//!
//! Inputs are rounded to 8 bits and summed exactly, so every instruction set gives the same bits.

#[cfg(target_arch = "aarch64")]
mod aarch64;
mod generic;
mod inputs;
mod output;
#[cfg(all(target_arch = "wasm32", feature = "relaxed-simd"))]
mod relaxed_simd;
mod runs;
mod screened;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod tile;
#[cfg(target_arch = "x86_64")]
mod x86_64;

use std::borrow::Cow;

use crate::packed::{PackedMatrix, STRIPE};
use crate::{Screen, threads};
use inputs::Block;
pub(crate) use inputs::round;
use output::Output;
use tile::{Dot, Stripe};

/// Rows multiplied in one pass over the weights: their inputs stay in the second-level cache.
const PASS_ROWS: usize = 120;

/// A kernel that this processor can run.
#[derive(Clone, Copy)]
pub struct InstructionSet {
    name: &'static str,
    multiply: unsafe fn(&[f32], &PackedMatrix, &mut [f32]),
    rank: unsafe fn(&[f32], &PackedMatrix, &Screen, usize) -> Vec<f32>,
}

impl InstructionSet {
    /// All that this processor supports, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            #[cfg(target_arch = "x86_64")]
            Self::detect::<x86_64::Avx512Vnni>(),
            #[cfg(target_arch = "x86_64")]
            Self::detect::<x86_64::Avx2>(),
            #[cfg(target_arch = "aarch64")]
            Self::detect::<aarch64::Neon>(),
            #[cfg(all(target_arch = "wasm32", feature = "relaxed-simd"))]
            Self::detect::<relaxed_simd::RelaxedSimd<true>>(),
            #[cfg(all(target_arch = "wasm32", feature = "relaxed-simd"))]
            Self::detect::<relaxed_simd::RelaxedSimd<false>>(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::detect::<simd128::Simd128>(),
            Self::detect::<generic::Portable>(),
        ]
        .into_iter()
        .flatten()
    }

    /// The fastest that this processor supports.
    pub fn best() -> Self {
        Self::available()
            .next()
            .expect("the portable kernel runs everywhere")
    }

    fn detect<D: Dot>() -> Option<Self> {
        D::is_supported().then_some(Self {
            name: D::NAME,
            multiply: multiply::<D>,
            rank: screened::rank::<D>,
        })
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Multiplies row-major `input` `[rows, inputs]` by the transposed weights, giving
    /// `[rows, outputs]`.
    pub fn multiply(self, input: &[f32], weights: &PackedMatrix) -> Vec<f32> {
        self.multiply_scaled(&scale_columns(input, weights), weights)
    }

    /// Nearly [`rank`](crate::rank) of [`Self::multiply`], for far less work: only the outputs
    /// that the screen finds likely are computed, and the rest are estimated.
    pub fn rank(
        self,
        input: &[f32],
        weights: &PackedMatrix,
        screen: &Screen,
        best: usize,
    ) -> Vec<f32> {
        // SAFETY: `detect` is the only constructor, and it checked for the instructions.
        unsafe { (self.rank)(&scale_columns(input, weights), weights, screen, best) }
    }

    /// For input that has met the weights' column scales already.
    pub(crate) fn multiply_scaled(self, input: &[f32], weights: &PackedMatrix) -> Vec<f32> {
        let [outputs, inputs] = weights.shape();
        let mut product = vec![0.0; input.len() / inputs * outputs];
        let passes = input.chunks(PASS_ROWS * inputs);
        for (input, product) in passes.zip(product.chunks_mut(PASS_ROWS * outputs.max(1))) {
            // SAFETY: `detect` is the only constructor, and it checked for the instructions.
            unsafe { (self.multiply)(input, weights, product) }
        }
        product
    }
}

fn scale_columns<'a>(input: &'a [f32], weights: &PackedMatrix) -> Cow<'a, [f32]> {
    assert!(input.len().is_multiple_of(weights.shape()[1]));
    let Some(scales) = &weights.column_scales else {
        return input.into();
    };
    let mut scaled = Vec::with_capacity(input.len());
    for row in input.chunks_exact(scales.len()) {
        scaled.extend(row.iter().zip(scales).map(|(value, scale)| value * scale));
    }
    scaled.into()
}

/// # Safety
/// The processor must support `D`.
unsafe fn multiply<D: Dot>(input: &[f32], weights: &PackedMatrix, product: &mut [f32]) {
    let [outputs, _] = weights.shape();
    // SAFETY: the caller vouches for `D`.
    let blocks = unsafe { blocks::<D>(input, weights) };
    let output = Output::new(product, outputs);
    let stripes = (0..outputs).step_by(STRIPE).map(Stripe::at);
    threads::for_each(stripes, input.len().saturating_mul(outputs), |_, stripe| {
        // SAFETY: the caller vouches for `D`, and each task has a stripe of its own.
        unsafe { D::stripe(&blocks, weights, stripe, &output) }
    });
}

/// # Safety
/// The processor must support `D`.
unsafe fn blocks<D: Dot>(input: &[f32], weights: &PackedMatrix) -> Vec<Block<D>> {
    let [_, inputs] = weights.shape();
    input
        .chunks(D::ROWS * inputs)
        // SAFETY: the caller vouches for `D`.
        .map(|rows| unsafe { D::quantise(rows, weights) })
        .collect()
}
