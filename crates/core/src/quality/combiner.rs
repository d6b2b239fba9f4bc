//! `quality`: a weighted sum of q̂, what the decoder showed, and what the checks found.

use qhat_text::Verdict;
use serde::{Deserialize, Serialize};

use super::Trace;
use super::pooling::WeightedPooling;
use crate::{Result, check_range};

const SIGNALS: usize = 8;
/// Pulls the weights towards zero, so that a signal that hardly varies gets none.
const RIDGE: f64 = 0.1;
const SWEEPS: usize = 20_000;
/// What `quality` loses for each factor of e in length, beyond the fit: of two sentences that
/// score alike, the longer holds more mistakes.
const LENGTH_PENALTY: f32 = 0.015;
/// The share of its fitted weight that q̂ keeps. Held-out lines have the topics of the training
/// lines, so q̂ does better on them than it will on new text.
const TRUST_IN_Q_HAT: f64 = 0.6;
/// Where the signals have their constant, q̂, and ln of the length.
const CONSTANT: usize = 0;
const Q_HAT: usize = 1;
const LOG_LENGTH: usize = 4;

/// What is known of a sentence after decoding, in the order of a [`Combiner`]'s weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signals([f32; SIGNALS]);

impl Signals {
    /// `traces` are those of the output, of which there is at least one.
    pub fn new(q_hat: f32, traces: &[Trace], source_tokens: usize, checks: Verdict) -> Self {
        let length = traces.len() as f32;
        let mean = |cost: fn(&Trace) -> f32| traces.iter().map(cost).sum::<f32>() / length;
        Self([
            1.0,
            q_hat,
            mean(|trace| trace.surprise),
            mean(|trace| trace.entropy),
            length.ln(),
            (length / (source_tokens + 1) as f32).ln(),
            f32::from(checks == Verdict::Check),
            f32::from(checks == Verdict::Poor),
        ])
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Combiner([f32; SIGNALS]);

impl Combiner {
    /// Ridge regression of each sentence's score, from 0 to 1, on its signals.
    pub fn fit(sentences: impl IntoIterator<Item = (Signals, f64)>) -> Self {
        let (mut products, mut aims) = ([[0.0; SIGNALS]; SIGNALS], [0.0; SIGNALS]);
        for (Signals(signals), score) in sentences {
            let signals = signals.map(f64::from);
            for (row, signal) in signals.iter().enumerate() {
                aims[row] += signal * score;
                (products[row].iter_mut().zip(signals)).for_each(|(sum, it)| *sum += signal * it);
            }
        }
        // Gauss-Seidel, which converges because the ridge makes the system positive definite.
        let solve = |mut weights: [f64; SIGNALS], fixed: Option<usize>| {
            let rows = (0..SIGNALS).filter(|&row| Some(row) != fixed);
            for row in rows.cycle().take(SIGNALS * SWEEPS) {
                let reached: f64 = products[row].iter().zip(weights).map(|(a, b)| a * b).sum();
                let missing = aims[row] - reached - RIDGE * weights[row];
                weights[row] += missing / (products[row][row] + RIDGE);
            }
            weights
        };
        let mut weights = solve([0.0; SIGNALS], None);
        weights[Q_HAT] *= TRUST_IN_Q_HAT;
        let weights = solve(weights, Some(Q_HAT));
        let mut weights = weights.map(|weight| weight as f32);
        weights[LOG_LENGTH] -= LENGTH_PENALTY;
        weights[CONSTANT] += LENGTH_PENALTY * WeightedPooling::USUAL_LOG_LENGTH;
        Self(weights)
    }

    /// From 0 to 1.
    pub fn quality(&self, Signals(signals): &Signals) -> f32 {
        let terms = self.0.iter().zip(signals).map(|(a, b)| a * b);
        terms.sum::<f32>().clamp(0.0, 1.0)
    }

    pub(super) fn validate(&self) -> Result<()> {
        (self.0.iter()).try_for_each(|&it| check_range("a weight of the combiner", it, -1e3..=1e3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_recovers_a_linear_rule_but_for_its_distrust_of_q_hat() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut sentence = || {
            let (q_hat, surprise) = (rng.f32(), rng.f32());
            let trace = Trace {
                surprise,
                entropy: 1.0,
                origin: 0,
            };
            let signals = Signals::new(q_hat, &[trace; 20], 19, Verdict::Good);
            (signals, f64::from(0.5 + 0.4 * q_hat - 0.3 * surprise))
        };
        let combiner = Combiner::fit((0..1000).map(|_| sentence()));
        for (signals, score) in (0..20).map(|_| sentence()) {
            let distrusted = 0.4 * (1.0 - TRUST_IN_Q_HAT) * f64::from(signals.0[Q_HAT] - 0.5);
            assert!((f64::from(combiner.quality(&signals)) - score + distrusted).abs() < 0.01);
        }
    }
}
