//! Training a Meta-Predictor: choose examples, label them, regress q, and calibrate the verdicts.

mod batches;
mod config;
mod estimate;
mod examples;
mod fit;
mod held_out;
mod labels;
mod line;
mod loss;
mod selection;
mod shard;
mod trainer;

use std::path::Path;

use anyhow::Result;
use qhat_core::Model;
use qhat_core::bundle::Manifest;
use qhat_core::quality::{Labels, PredictorRecord, Thresholds};

use crate::progress::note;
pub use config::Config;
pub use examples::Example;
pub use held_out::{FEWEST_TO_CALIBRATE, describe, outcomes};
use labels::LabelStore;
pub use line::Line;
use loss::Targets;
use selection::Selection;
pub use shard::Shard;

/// The training of one predictor for a frozen translator.
pub struct Run<'a> {
    /// Where it keeps its labels, checkpoint and metrics.
    pub folder: &'a Path,
    /// With its decoder, on the device to train on.
    pub model: &'a Model,
    pub manifest: &'a Manifest,
    pub config: &'a Config,
    /// One for each domain. Either every line has a reference, or none has.
    pub corpora: &'a [Vec<Line>],
    /// Sources never to train on.
    pub excluded: &'a [String],
    /// Whether to go on from the folder's checkpoint. Labels are reused in any case.
    pub resume: bool,
    /// The tensors of a predictor of the same form, to start from instead of random ones.
    pub initial: Option<&'a [u8]>,
}

pub struct Trained {
    pub record: PredictorRecord,
    pub tensors: Vec<u8>,
}

impl Run<'_> {
    /// Labels one share of the examples, and does no more.
    pub fn label(&self, shard: Shard) -> Result<()> {
        let (selection, mut store) = self.open()?;
        let missing = store.missing(shard.share(selection.examples()));
        store.add(&missing, self.model, shard)
    }

    /// Says how long it will take, and then labels, trains and calibrates.
    pub fn train(&self) -> Result<Trained> {
        let (selection, mut store) = self.open()?;
        let missing = store.missing(selection.examples());
        note(estimate::duration(self, &selection, &missing)?);
        store.add(&missing, self.model, Shard::WHOLE)?;

        let labels = match selection.held_out[0].reference {
            Some(_) => Labels::References,
            None => Labels::Confidence,
        };
        let [training, validation] =
            [selection.training, selection.validation].map(|examples| store.attach(examples));
        let targets = Targets::of(&training);
        let tensors = fit::fit(self, [&training, &validation], targets)?;
        let uncalibrated = PredictorRecord {
            checkpoint: self.manifest.checkpoint.sha256.clone(),
            to: self.model.to.clone(),
            config: self.config.form(),
            labels,
            q: targets.q(),
            combiner: None,
            thresholds: Thresholds::OPEN,
            calibration: None,
        };
        let record = held_out::calibrate(self, uncalibrated, &tensors, &selection.held_out)?;
        Ok(Trained { record, tensors })
    }

    fn open(&self) -> Result<(Selection, LabelStore)> {
        Ok((
            Selection::new(self.corpora, self.excluded, self.model, self.config)?,
            LabelStore::open(self.folder, self.manifest)?,
        ))
    }
}
