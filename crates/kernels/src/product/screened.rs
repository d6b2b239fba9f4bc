//! Ranks the outputs of a product that is computed only where it matters.

use super::inputs::Block;
use super::output::Output;
use super::tile::{Dot, Stripe};
use super::{InstructionSet, blocks};
use crate::packed::{PANEL, PackedMatrix, STRIPE};
use crate::ranking::{RANKING_HEADER, higher, rank_row};
use crate::screen::{BAND, Screen};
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

    let mut lists: Vec<Shortlist<D>> = Vec::with_capacity(rows);
    for (row, input) in input.chunks(inputs).enumerate() {
        let bands = peaks[row..].iter().step_by(rows);
        let mut estimates = bands.copied().collect::<Vec<_>>().into_flattened();
        estimates.truncate(outputs.div_ceil(PANEL));
        lists.push(Shortlist {
            // SAFETY: the caller vouches for `D`.
            input: unsafe { D::quantise(input, weights) },
            floor: highest(&estimates, FAVOURITES.max(best + 1)),
            estimates,
            panels: vec![],
            logits: vec![],
        });
    }
    for _ in 0..2 {
        // SAFETY: the caller vouches for `D`.
        unsafe { lengthen(&mut lists, weights) };
    }

    let mut rankings = vec![0.0; rows * width];
    for (list, ranking) in lists.into_iter().zip(rankings.chunks_mut(width)) {
        list.rank(ranking);
    }
    rankings
}

/// The panels that have been computed for one row.
struct Shortlist<D: Dot> {
    input: Block<D>,
    /// For each panel of the weights. Those on the list are struck out.
    estimates: Vec<f32>,
    /// The least estimate that earns a place.
    floor: f32,
    panels: Vec<usize>,
    /// Of these panels, side by side. Padding is as low as can be.
    logits: Vec<f32>,
}

impl<D: Dot> Shortlist<D> {
    fn rank(mut self, ranking: &mut [f32]) {
        self.estimates.iter_mut().for_each(|it| *it += LIFT);
        rank_row(&self.logits, &self.estimates, ranking);
        for [_, token] in ranking[RANKING_HEADER..].as_chunks_mut().0 {
            // Input that is not a number chooses no panel, and its header is not a number either.
            let (at, lane) = (*token as usize / PANEL, *token as usize % PANEL);
            *token = self.panels.get(at).map_or(0, |panel| panel * PANEL + lane) as f32;
        }
    }
}

/// Adds to each list the panels that reach its floor, and sets the floor by its best logit.
///
/// # Safety
/// The processor must support `D`.
unsafe fn lengthen<D: Dot>(lists: &mut [Shortlist<D>], weights: &PackedMatrix) {
    let mut tasks = vec![];
    for list in lists.iter_mut() {
        let known = list.panels.len();
        list.panels
            .extend(take_from(&mut list.estimates, list.floor));
        list.logits.resize(list.panels.len() * PANEL, 0.0);
        let logits = list.logits[known * PANEL..].chunks_mut(STRIPE);
        let stripes = list.panels[known..].chunks(PANELS).zip(logits);
        tasks.extend(stripes.map(|(panels, logits)| (panels, logits, &list.input)));
    }
    // Rows want many of the same panels, and in this order each comes from memory once.
    tasks.sort_unstable_by_key(|(panels, ..)| panels[0]);

    let [outputs, inputs] = weights.shape();
    let work = tasks.len().saturating_mul(STRIPE * inputs);
    threads::for_each(tasks.into_iter(), work, |_, (panels, logits, input)| {
        let last = panels[panels.len() - 1];
        let stripe = Stripe {
            panels: std::array::from_fn(|at| panels.get(at).copied().unwrap_or(last)),
            next: last,
            left: 0,
        };
        let output = Output::new(logits, panels.len() * PANEL);
        // SAFETY: the caller vouches for `D`, and the output is this task's own.
        unsafe { D::stripe(std::slice::from_ref(input), weights, stripe, &output) };
        let padding = ((last + 1) * PANEL).saturating_sub(outputs);
        logits[panels.len() * PANEL - padding..].fill(f32::MIN);
    });
    for list in lists {
        list.floor = list.logits.iter().copied().fold(f32::MIN, higher) - MARGIN;
    }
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

/// The least of the `count` highest values.
fn highest(values: &[f32], count: usize) -> f32 {
    let at = values.len().saturating_sub(count);
    *values.to_vec().select_nth_unstable_by(at, f32::total_cmp).1
}

/// The places of the estimates from `floor` up, in order. They are struck out.
fn take_from(estimates: &mut [f32], floor: f32) -> Vec<usize> {
    let (mut places, mut end) = (vec![0; estimates.len()], 0);
    // A branch would often be mispredicted.
    for (at, &estimate) in estimates.iter().enumerate() {
        places[end] = at;
        end += usize::from((estimate >= floor) & (estimate != f32::MIN));
    }
    places.truncate(end);
    places.iter().for_each(|&at| estimates[at] = f32::MIN);
    places
}
