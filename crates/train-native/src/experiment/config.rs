//! The settings of each part of the experiment.

use serde::{Deserialize, Serialize};

use crate::evaluation::Search;
use crate::settings::{Preset, Settings};
use crate::{training, translator};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub standard: translator::Config,
    pub bayesian: translator::Config,
    pub predictor: training::Config,
    pub evaluation: Search,
}

impl Config {
    fn paper() -> Self {
        Self {
            standard: translator::Config::paper(),
            bayesian: translator::Config::bayesian(),
            predictor: training::Config {
                pairs_per_file: 500_000,
                ..training::Config::paper()
            },
            evaluation: Search {
                beam: 5,
                passes: Search::PASSES,
            },
        }
    }
}

impl Settings for Config {
    const PRESETS: &[Preset<Self>] = &[("paper", Self::paper)];

    fn validate(&self) -> qhat_core::Result<()> {
        self.standard.validate()?;
        self.bayesian.validate()?;
        self.predictor.validate()?;
        self.evaluation.validate()
    }
}
