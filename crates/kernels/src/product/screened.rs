//! Ranks the outputs of a product that is computed only where it matters.

use super::output::Output;
use super::tile::{Dot, Stripe};
use super::{InstructionSet, blocks};
use crate::packed::{PANEL, PackedMatrix, STRIPE};
use crate::ranking::{RANKING_HEADER, rank_row};
use crate::screen::{BAND, Screen};
use crate::sparse::keep;
use crate::threads;

const PANELS: usize = STRIPE / PANEL;

/// The panels with the highest estimates are always computed,
const FAVOURITES: usize = 96;
/// and then any whose estimate is within this of the best logit. So a flat distribution, or one
/// whose best output the favourites missed, has many more computed.
const MARGIN: f32 = 10.0;
/// What a panel's highest estimate lacks to stand for all its mass: its other outputs, and the
/// errors of the estimates, which add more to a sum of exponentials than they take away.
const LIFT: f32 = 0.8;

/// # Safety
/// The processor must support `D`.
pub(super) unsafe fn rank<D: Dot>(
    input: &[f32],
    weights: &PackedMatrix,
    screen: &Screen,
    best: usize,
) -> Vec<f32> {
    let [outputs, inputs] = weights.shape();
    let (rows, width) = (input.len() / inputs, RANKING_HEADER + 2 * best);
    let reduced = InstructionSet::best().multiply(input, &screen.reducer);
    // SAFETY: the caller vouches for `D`.
    let peaks = unsafe { peaks::<D>(&reduced, &screen.estimator) };

    let mut rankings = vec![0.0; rows * width];
    let tasks = input.chunks(inputs).zip(rankings.chunks_mut(width));
    let work = input.len().saturating_mul(4 * FAVOURITES * PANEL);
    threads::for_each(tasks, work, |row, (input, ranking)| {
        let bands = peaks[row..].iter().step_by(rows);
        let mut estimates = bands.copied().collect::<Vec<_>>().into_flattened();
        estimates.truncate(outputs.div_ceil(PANEL));
        let favourites = highest(&estimates, FAVOURITES.max(best + 1));
        let (mut panels, mut logits, mut floor) = (vec![], vec![], favourites);
        for _ in 0..2 {
            let chosen = take_from(&mut estimates, floor);
            // SAFETY: the caller vouches for `D`.
            logits.extend(unsafe { exact::<D>(input, weights, &chosen) });
            panels.extend(chosen);
            floor = logits.iter().copied().fold(f32::MIN, higher) - MARGIN;
        }
        estimates.iter_mut().for_each(|estimate| *estimate += LIFT);
        rank_row(&logits, &estimates, ranking);
        for [_, token] in ranking[RANKING_HEADER..].as_chunks_mut().0 {
            // Input that is not a number chooses no panel, and its header is not a number either.
            let (at, lane) = (*token as usize / PANEL, *token as usize % PANEL);
            *token = panels.get(at).map_or(0, |panel| panel * PANEL + lane) as f32;
        }
    });
    rankings
}

/// The highest estimate for each panel of the weights: `[bands, rows]`.
///
/// # Safety
/// The processor must support `D`.
unsafe fn peaks<D: Dot>(reduced: &[f32], estimator: &PackedMatrix) -> Vec<[f32; STRIPE]> {
    let [outputs, rank] = estimator.shape();
    let rows = reduced.len() / rank;
    // SAFETY: the caller vouches for `D`.
    let blocks = unsafe { blocks::<D>(&super::scale_columns(reduced, estimator), estimator) };
    let mut peaks = vec![[f32::MIN; STRIPE]; outputs / BAND * rows];
    let work = reduced.len().saturating_mul(outputs);
    threads::for_each(peaks.chunks_mut(rows.max(1)), work, |band, peaks| {
        let mut estimates = vec![0.0; rows * STRIPE];
        for first in (band * BAND..).step_by(STRIPE).take(PANEL) {
            let stripe = Stripe {
                left: 0,
                ..Stripe::at(first)
            };
            let output = Output::new(&mut estimates, STRIPE);
            // SAFETY: the caller vouches for `D`, and the output is this task's own.
            unsafe { D::stripe(&blocks, estimator, stripe, &output) };
            for (peak, estimate) in peaks.as_flattened_mut().iter_mut().zip(&mut estimates) {
                *peak = higher(*peak, std::mem::take(estimate));
            }
        }
    });
    peaks
}

/// One row's products with these panels, side by side. Padding is as low as can be.
///
/// # Safety
/// The processor must support `D`.
unsafe fn exact<D: Dot>(input: &[f32], weights: &PackedMatrix, panels: &[usize]) -> Vec<f32> {
    let Some(&last) = panels.last() else {
        return vec![];
    };
    let panel = |at: usize| panels.get(at).copied().unwrap_or(last);
    let mut logits = vec![0.0; panels.len() * PANEL];
    let output = Output::new(&mut logits, panels.len() * PANEL);
    // SAFETY: the caller vouches for `D`.
    let blocks = unsafe { blocks::<D>(input, weights) };
    for first in (0..panels.len()).step_by(PANELS) {
        let stripe = Stripe {
            panels: std::array::from_fn(|at| panel(first + at)),
            next: panel(first + PANELS),
            left: first * PANEL,
        };
        // SAFETY: the caller vouches for `D`, and the output is this call's own.
        unsafe { D::stripe(&blocks, weights, stripe, &output) };
    }
    let padding = ((last + 1) * PANEL).saturating_sub(weights.shape()[0]);
    logits[panels.len() * PANEL - padding..].fill(f32::MIN);
    logits
}

/// The least of the `count` highest values.
fn highest(values: &[f32], count: usize) -> f32 {
    let at = values.len().saturating_sub(count);
    *values.to_vec().select_nth_unstable_by(at, f32::total_cmp).1
}

/// The places of the estimates from `floor` up, in order. They are struck out.
fn take_from(estimates: &mut [f32], floor: f32) -> Vec<usize> {
    let is_taken = |at: usize| (estimates[at] >= floor) & (estimates[at] != f32::MIN);
    let places = keep(0..estimates.len(), estimates.len(), is_taken);
    places.iter().for_each(|&at| estimates[at] = f32::MIN);
    places
}

/// Unlike `f32::max`, a plain comparison is one vector instruction everywhere.
fn higher(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}
