//! The settings of a run.

use qhat_core::check_range;
use qhat_core::translators::lstm::{Dropout, LstmConfig};
use serde::{Deserialize, Serialize};

use crate::settings::{Preset, Settings};

#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub seed: u64,
    pub subwords: bool,
    /// A pair with a longer side is left out.
    pub max_tokens: usize,
    pub epochs: usize,
    /// Ends the run sooner, if it comes first.
    pub max_steps: usize,
    /// Pairs in a step, on all devices together.
    pub batch_size: usize,
    /// Adam's peak rate.
    pub learning_rate: f64,
    /// The largest norm of each tensor's gradient.
    pub clip_norm: f32,
    /// Steps between validations and checkpoints. Each epoch ends with one too.
    pub validate_every: usize,
    /// The run stops after this many validations in a row with no new best.
    pub patience: usize,
    pub model: LstmConfig,
}

impl Config {
    pub fn paper() -> Self {
        Self {
            seed: 1,
            subwords: false,
            max_tokens: 60,
            epochs: 10,
            max_steps: 10_000_000,
            batch_size: 64,
            learning_rate: 0.001,
            clip_norm: 5.0,
            validate_every: 2000,
            patience: 5,
            model: LstmConfig::default(),
        }
    }

    pub fn bayesian() -> Self {
        let mut config = Self::paper();
        config.model.dropout = Dropout::BAYESIAN;
        config
    }
}

impl Settings for Config {
    const PRESETS: &[Preset<Self>] = &[("paper", Self::paper), ("bayesian", Self::bayesian)];

    fn validate(&self) -> qhat_core::Result<()> {
        check_range("max_tokens", self.max_tokens, 1..=1000)?;
        check_range("epochs", self.epochs, 1..=10_000)?;
        check_range("max_steps", self.max_steps, 1..=1_000_000_000)?;
        check_range("batch_size", self.batch_size, 1..=8192)?;
        check_range("learning_rate", self.learning_rate, 1e-9..=1.0)?;
        check_range("clip_norm", self.clip_norm, 1e-6..=1e6)?;
        check_range("validate_every", self.validate_every, 1..=1_000_000_000)?;
        check_range("patience", self.patience, 1..=1_000_000)?;
        self.model.validate()
    }
}
