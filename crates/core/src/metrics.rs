//! BLEU and chrF as sacreBLEU defines them, and how well an indicator ranks translations.
//!
//! Each sentence's counts are kept apart from their sum, so the score of any subset is cheap.

mod bleu;
mod calibration;
mod chrf;
mod words;

use std::collections::HashMap;
use std::hash::Hash;

pub use bleu::Bleu;
pub use calibration::{CURVE_STEP, calibration_curve, gain, spearman};
pub use chrf::Chrf;

fn count_ngrams<T: Eq + Hash>(items: &[T], order: usize) -> HashMap<&[T], u64> {
    let mut counts = HashMap::new();
    items
        .windows(order)
        .for_each(|ngram| *counts.entry(ngram).or_default() += 1);
    counts
}

/// The hypothesis's n-grams, each counted no more often than `allowed` says.
fn clipped_matches<T: Eq + Hash>(
    hypothesis: &[T],
    order: usize,
    allowed: impl Fn(&[T]) -> u64,
) -> u64 {
    count_ngrams(hypothesis, order)
        .into_iter()
        .map(|(ngram, count)| count.min(allowed(ngram)))
        .sum()
}

fn total_ngrams(length: usize, order: usize) -> u64 {
    (length + 1).saturating_sub(order) as u64
}
