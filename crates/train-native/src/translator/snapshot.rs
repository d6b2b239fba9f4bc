//! All that a run needs to go on.

use std::path::Path;

use anyhow::{Result, ensure};
use burn::module::Module;
use burn::optim::ModuleOptimizer;
use burn::store::ModuleRecord;
use burn::tensor::Bytes;
use qhat_core::translators::lstm::LstmTranslator;
use serde::{Deserialize, Serialize};

use crate::store::write_atomically;

#[derive(Default, Deserialize, Serialize)]
pub struct Progress {
    pub fingerprint: String,
    pub steps: usize,
    pub log: Vec<Metrics>,
}

/// A line of the metrics log. Cross-entropies are in nats for a target token.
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

pub struct Snapshot {
    pub model: LstmTranslator,
    pub optimiser: ModuleOptimizer,
    pub progress: Progress,
}

impl Snapshot {
    pub fn save(&self, path: &Path) -> Result<()> {
        let parts = [
            serde_json::to_vec(&self.progress)?,
            self.model.clone().into_record().into_bytes()?.to_vec(),
            self.optimiser.into_bytes()?.to_vec(),
        ];
        let mut bytes = vec![];
        for part in parts {
            bytes.extend((part.len() as u64).to_le_bytes());
            bytes.extend(part);
        }
        write_atomically(path, &bytes)
    }

    pub fn restore(self, path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let mut rest = &bytes[..];
        let [progress, model, optimiser] = [(); 3].map(|()| {
            let n = u64::from_le_bytes(rest[..8].try_into().unwrap()) as usize;
            let part = rest[8..8 + n].to_vec();
            rest = &rest[8 + n..];
            part
        });
        let progress: Progress = serde_json::from_slice(&progress)?;
        ensure!(
            progress.fingerprint == self.progress.fingerprint,
            "other settings"
        );
        Ok(Self {
            model: self
                .model
                .try_load_record(ModuleRecord::from_bytes(Bytes::from_bytes_vec(model))?)?,
            optimiser: self
                .optimiser
                .from_bytes(Bytes::from_bytes_vec(optimiser))?,
            progress,
        })
    }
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

impl std::fmt::Display for Metrics {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "epoch {:.2}: cross-entropy {:.3} in training and {:.3} in validation (perplexity {:.2}), {:.0} tokens/s",
            self.epoch,
            self.training_cross_entropy,
            self.validation_cross_entropy,
            self.validation_perplexity,
            self.tokens_per_second
        )
    }
}
