//! chrF (Popović, 2015).

use std::array::from_fn;
use std::iter::Sum;

use super::{clipped_matches, count_ngrams, total_ngrams};

const ORDERS: usize = 6;
/// Recall weighs twice as much as precision.
const BETA_SQUARED: f64 = 4.0;

/// For each order, the n-grams of the hypothesis, of the reference and of both; of one sentence,
/// or of several summed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chrf([[u64; 3]; ORDERS]);

impl Chrf {
    pub const SETTINGS: &str = "case:mixed|eff:yes|nc:6|nw:0|space:no";

    /// Against the reference that suits the hypothesis best.
    pub fn of(hypothesis: &str, references: &[&str]) -> Self {
        let characters = |text: &str| {
            text.chars()
                .filter(|c| !c.is_whitespace())
                .collect::<Vec<_>>()
        };
        let hypothesis = characters(hypothesis);
        let against = |reference: Vec<char>| {
            Self(from_fn(|at| {
                let (order, counts) = (at + 1, count_ngrams(&reference, at + 1));
                let matches = clipped_matches(&hypothesis, order, |ngram| {
                    counts.get(ngram).copied().unwrap_or(0)
                });
                let offered = if counts.is_empty() {
                    0
                } else {
                    total_ngrams(hypothesis.len(), order)
                };
                [offered, total_ngrams(reference.len(), order), matches]
            }))
        };
        let all = references
            .iter()
            .map(|reference| against(characters(reference)));
        all.reduce(|best, other| {
            if other.score() > best.score() {
                other
            } else {
                best
            }
        })
        .unwrap_or_default()
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        let orders = || {
            self.0
                .iter()
                .filter(|[offered, wanted, _]| *offered > 0 && *wanted > 0)
        };
        let mean = |side: usize| {
            orders()
                .map(|counts| counts[2] as f64 / counts[side] as f64)
                .sum::<f64>()
                / orders().count() as f64
        };
        let (precision, recall) = (mean(0), mean(1));
        if precision > 0.0 {
            100.0 * (1.0 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall)
        } else {
            0.0
        }
    }
}

impl Sum for Chrf {
    fn sum<I: Iterator<Item = Self>>(sentences: I) -> Self {
        let add = |sum: Self, next: Self| {
            Self(from_fn(|order| {
                from_fn(|at| sum.0[order][at] + next.0[order][at])
            }))
        };
        sentences.fold(Self::default(), add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `sacrebleu.sentence_chrf(hypothesis, references).score`
    #[test]
    fn scores_equal_sacrebleus() {
        let cases: [(&str, &[&str], f64); 3] = [
            (
                "Das Boot fährt mittags.",
                &["Die Fähre legt ab.", "Das Boot fährt am Mittag."],
                65.9879,
            ),
            ("Ja, gern.", &["Ja."], 36.2500),
            ("", &["Ja."], 0.0),
        ];
        for (hypothesis, references, expected) in cases {
            let score = Chrf::of(hypothesis, references).score();
            assert!(
                (score - expected).abs() < 1e-3,
                "{hypothesis:?}: {score} is not {expected}"
            );
        }
    }
}
