//! BLEU (Papineni et al., 2002).

use std::array::from_fn;
use std::iter::Sum;

use super::words::words;
use super::{clipped_matches, count_ngrams, total_ngrams};

const ORDERS: usize = 4;

/// The counts of one sentence, or of several summed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bleu {
    matches: [u64; ORDERS],
    totals: [u64; ORDERS],
    reference_length: u64,
}

impl Bleu {
    pub const SETTINGS: &str = "case:mixed|eff:no|tok:13a|smooth:exp";
    pub const SENTENCE_SETTINGS: &str = "case:mixed|eff:yes|tok:13a|smooth:exp";

    pub fn of(hypothesis: &str, references: &[&str]) -> Self {
        let hypothesis = words(hypothesis);
        let references: Vec<_> = references
            .iter()
            .map(|reference| words(reference))
            .collect();
        let matches = from_fn(|at| {
            let counts: Vec<_> = references
                .iter()
                .map(|words| count_ngrams(words, at + 1))
                .collect();
            clipped_matches(&hypothesis, at + 1, |ngram| {
                counts
                    .iter()
                    .filter_map(|counts| counts.get(ngram))
                    .fold(0, |most, &count| count.max(most))
            })
        });
        let closest = references
            .iter()
            .map(Vec::len)
            .min_by_key(|&length| (length.abs_diff(hypothesis.len()), length));
        Self {
            matches,
            totals: from_fn(|at| total_ngrams(hypothesis.len(), at + 1)),
            reference_length: closest.unwrap_or(0) as u64,
        }
    }

    /// From 0 to 100.
    pub fn score(&self) -> f64 {
        self.score_of_orders(ORDERS)
    }

    /// A sentence of under four words is scored by the n-grams that it has.
    pub fn sentence_score(&self) -> f64 {
        self.score_of_orders(ORDERS.min(self.totals[0] as usize))
    }

    fn score_of_orders(&self, orders: usize) -> f64 {
        if self.matches[0] == 0 || self.totals[..orders].contains(&0) {
            return 0.0;
        }
        let (mut log_precisions, mut stand_in) = (0.0, 1.0);
        for (&matches, &total) in self.matches.iter().zip(&self.totals[..orders]) {
            // Each order with no match counts for half as much as the one before.
            if matches == 0 {
                stand_in /= 2.0;
            }
            log_precisions += ((matches as f64).max(stand_in) / total as f64).ln();
        }
        let log_brevity = (1.0 - self.reference_length as f64 / self.totals[0] as f64).min(0.0);
        100.0 * (log_brevity + log_precisions / orders as f64).exp()
    }
}

impl Sum for Bleu {
    fn sum<I: Iterator<Item = Self>>(sentences: I) -> Self {
        sentences.fold(Self::default(), |sum, next| Self {
            matches: from_fn(|at| sum.matches[at] + next.matches[at]),
            totals: from_fn(|at| sum.totals[at] + next.totals[at]),
            reference_length: sum.reference_length + next.reference_length,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `sacrebleu.sentence_bleu("the boat sinks", ["the boat sails on"]).score`
    #[test]
    fn a_short_sentence_has_a_score_of_its_own() {
        let counts = Bleu::of("the boat sinks", &["the boat sails on"]);
        assert!((counts.sentence_score() - 39.4322).abs() < 1e-3);
        assert_eq!(counts.score(), 0.0);
    }

    /// `sacrebleu.corpus_bleu([hypothesis], [[reference] for reference in references]).score`
    #[test]
    fn scores_equal_sacrebleus() {
        let cases: [(&str, &[&str], f64); 4] = [
            (
                "the the boat sails at noon",
                &["the boat sails at ten past noon"],
                45.4802,
            ),
            (
                "the the boat sails at noon",
                &[
                    "the boat sails at ten past noon",
                    "the ship, the boat, at noon",
                ],
                51.1508,
            ),
            ("noon at sails boat", &["the boat sails at noon"], 17.5931),
            ("", &["the boat"], 0.0),
        ];
        for (hypothesis, references, expected) in cases {
            let score = Bleu::of(hypothesis, references).score();
            assert!(
                (score - expected).abs() < 1e-3,
                "{hypothesis:?}: {score} is not {expected}"
            );
        }
    }
}
