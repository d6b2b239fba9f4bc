//! All that is stored of a predictor beside its weights.

use serde::{Deserialize, Serialize};

use super::{PredictorConfig, Spread};
use crate::{Error, Result, check_range};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PredictorRecord {
    /// The SHA-256 of the weights of the translator that it was fitted to.
    pub checkpoint: String,
    /// The language that it was fitted to.
    pub to: String,
    pub config: PredictorConfig,
    /// Of ln ppl on the training corpus, which defines q.
    pub q: Spread,
    pub thresholds: Thresholds,
}

/// The limits of q̂ between the verdicts.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Thresholds {
    /// Below this, a sentence is `poor`.
    pub poor: f32,
    /// From this on, it is `good`.
    pub good: f32,
}

impl PredictorRecord {
    /// A predictor knows the weak spots of one translator in one language, and of no other.
    pub fn check_fitted_to(&self, checkpoint: &str, to: &str) -> Result<()> {
        if self.checkpoint == checkpoint && self.to == to {
            return Ok(());
        }
        Err(Error::ForeignPredictor {
            expected: format!("{} into {}", self.checkpoint, self.to),
            actual: format!("{checkpoint} into {to}"),
        })
    }

    pub fn validate(&self) -> Result<()> {
        check_range("thresholds.poor", self.thresholds.poor, 0.0..=1.0)?;
        check_range("thresholds.good", self.thresholds.good, 0.0..=1.0)?;
        self.config.validate()
    }
}
