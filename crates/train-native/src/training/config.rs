//! The settings of a run.

use qhat_core::check_range;
use qhat_core::quality::{Goal, PredictorConfig};
use serde::{Deserialize, Serialize};

use crate::settings::{Preset, Settings};

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub seed: u64,
    /// A larger file is sampled, so that no domain drowns the others.
    pub pairs_per_file: usize,
    /// The share of lines held out to choose the best epoch and the thresholds.
    pub validation_share: f32,
    /// The most held-out lines that are translated for calibration.
    pub calibration_pairs: usize,
    pub epochs: usize,
    /// Training stops after this many epochs without a lower held-out error.
    pub patience: usize,
    /// Steps between checkpoints, beside the one after each epoch.
    pub checkpoint_steps: usize,
    pub batch_size: usize,
    pub optimiser: Rule,
    /// The peak rate.
    pub learning_rate: f64,
    pub weight_decay: f32,
    /// The weight of each other output's loss, beside q's 1. With 0 there is no other output.
    pub entropy_weight: f32,
    /// The weight of the loss on single tokens, with weighted pooling.
    pub token_weight: f32,
    /// The shares of held-out sentences that q̂ is to call `poor` and `good`.
    pub poor_share: f32,
    pub good_share: f32,
    /// The share whose `quality` is to be too low for `good`.
    pub doubtful_share: f32,
    pub predictor: PredictorConfig,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    AdamW,
    /// With a momentum of 0.9.
    Sgd,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 1,
            pairs_per_file: 100_000,
            validation_share: 0.1,
            calibration_pairs: 4000,
            epochs: 3,
            patience: 3,
            checkpoint_steps: 1000,
            batch_size: 32,
            optimiser: Rule::AdamW,
            learning_rate: 1.5e-3,
            weight_decay: 0.05,
            entropy_weight: 1.0,
            token_weight: 0.1,
            poor_share: 0.035,
            good_share: 0.8,
            doubtful_share: 0.15,
            predictor: PredictorConfig::default(),
        }
    }
}

impl Config {
    /// The article's predictor and training.
    pub fn paper() -> Self {
        Self {
            optimiser: Rule::Sgd,
            learning_rate: 0.02,
            weight_decay: 0.0,
            entropy_weight: 0.0,
            predictor: PredictorConfig::paper(),
            ..Self::default()
        }
    }

    /// The predictor's form, less any output that would go untrained.
    pub fn form(&self) -> PredictorConfig {
        let mut form = self.predictor.clone();
        if self.entropy_weight == 0.0 {
            form.blend = vec![1.0];
        }
        form
    }

    pub fn goal(&self) -> Goal {
        Goal::Shares {
            poor: self.poor_share,
            good: self.good_share,
            doubtful: self.doubtful_share,
        }
    }
}

impl Settings for Config {
    const PRESETS: &[Preset<Self>] = &[("compact", Self::default), ("paper", Self::paper)];

    fn validate(&self) -> qhat_core::Result<()> {
        check_range("pairs_per_file", self.pairs_per_file, 1..=100_000_000)?;
        check_range("validation_share", self.validation_share, 0.001..=0.5)?;
        check_range("calibration_pairs", self.calibration_pairs, 1..=10_000_000)?;
        check_range("epochs", self.epochs, 1..=1000)?;
        check_range("patience", self.patience, 1..=1000)?;
        check_range("checkpoint_steps", self.checkpoint_steps, 1..=100_000_000)?;
        check_range("batch_size", self.batch_size, 1..=1024)?;
        check_range("learning_rate", self.learning_rate, 1e-9..=1.0)?;
        check_range("weight_decay", self.weight_decay, 0.0..=10.0)?;
        check_range("entropy_weight", self.entropy_weight, 0.0..=100.0)?;
        check_range("token_weight", self.token_weight, 0.001..=100.0)?;
        self.goal().validate()?;
        self.predictor.validate()
    }
}
