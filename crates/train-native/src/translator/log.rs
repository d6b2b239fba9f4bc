//! How far a run has come, and what each validation found.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
pub struct Progress {
    pub steps: usize,
    pub log: Vec<Metrics>,
}

/// Cross-entropies are in nats for a target token.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Metrics {
    pub step: usize,
    pub epoch: f64,
    pub training_cross_entropy: f64,
    pub validation_cross_entropy: f64,
    pub validation_perplexity: f64,
    pub tokens_per_second: f64,
}

impl Progress {
    /// Validations since the best one.
    pub fn since_best(&self) -> usize {
        let losses = self
            .log
            .iter()
            .map(|metrics| metrics.validation_cross_entropy);
        let best = losses
            .enumerate()
            .min_by(|left, right| left.1.total_cmp(&right.1));
        best.map_or(0, |(at, _)| self.log.len() - 1 - at)
    }
}

impl fmt::Display for Metrics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "epoch {:.2}: cross-entropy {:.3} in training, {:.3} in validation (perplexity {:.2}); {:.0} tokens/s",
            self.epoch,
            self.training_cross_entropy,
            self.validation_cross_entropy,
            self.validation_perplexity,
            self.tokens_per_second
        )
    }
}
