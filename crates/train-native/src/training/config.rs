//! The settings of a run.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use qhat_core::check_range;
use qhat_core::quality::PredictorConfig;
use serde::Deserialize;

use crate::input;

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub seed: u64,
    /// A larger file is sampled, so that no domain drowns the others.
    pub pairs_per_file: usize,
    /// The share of pairs held out to choose the best epoch and the thresholds.
    pub validation_share: f32,
    pub epochs: usize,
    pub batch_size: usize,
    /// AdamW's peak rate.
    pub learning_rate: f64,
    pub weight_decay: f32,
    /// The weight of the entropy's loss, beside q's 1. With 0 the loss is on q alone.
    pub entropy_weight: f32,
    /// The shares of held-out sentences that are to be `poor` and `good`.
    pub poor_share: f32,
    pub good_share: f32,
    pub predictor: PredictorConfig,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 1,
            pairs_per_file: 100_000,
            validation_share: 0.05,
            epochs: 3,
            batch_size: 32,
            learning_rate: 1e-3,
            weight_decay: 0.05,
            entropy_weight: 1.0,
            poor_share: 0.04,
            good_share: 0.7,
            predictor: PredictorConfig::default(),
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || -> Result<Self> {
            let config: Self = toml::from_str(&input::whole(File::open(path)?, "it")?)?;
            config.validate()?;
            Ok(config)
        };
        read().with_context(|| format!("cannot use the settings in {}", path.display()))
    }

    fn validate(&self) -> qhat_core::Result<()> {
        check_range("pairs_per_file", self.pairs_per_file, 1..=100_000_000)?;
        check_range("validation_share", self.validation_share, 0.001..=0.5)?;
        check_range("epochs", self.epochs, 1..=1000)?;
        check_range("batch_size", self.batch_size, 1..=1024)?;
        check_range("learning_rate", self.learning_rate, 1e-9..=1.0)?;
        check_range("weight_decay", self.weight_decay, 0.0..=10.0)?;
        check_range("entropy_weight", self.entropy_weight, 0.0..=100.0)?;
        check_range("poor_share", self.poor_share, 0.0..=1.0)?;
        check_range("good_share", self.good_share, 0.0..=1.0 - self.poor_share)?;
        self.predictor.validate()
    }
}
