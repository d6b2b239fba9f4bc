//! The training loop.

use std::fs;

use anyhow::{Context, Result, bail};
use burn::module::Module;
use fastrand::Rng;
use qhat_core::Error;
use qhat_core::bundle::{FileEntry, Precision, TensorWriter};
use qhat_core::quality::{MetaPredictor, Spread};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::batches::Batches;
use super::labels::Labelled;
use super::loss::Targets;
use super::trainer::Trainer;
use super::{Config, Run};
use crate::checkpoint::Checkpoint;
use crate::progress::{Pace, note};
use crate::store::{write_atomically, write_json_lines};

/// The share of steps over which the learning rate rises, before it falls to zero.
const WARM_UP: f64 = 0.05;

#[derive(Default, Deserialize, Serialize)]
struct Progress {
    /// How many have been taken, which also says where in the data the run is.
    steps: usize,
    epochs: Vec<Epoch>,
}

/// A line of `metrics.jsonl`.
#[derive(Deserialize, Serialize)]
struct Epoch {
    epoch: usize,
    steps: usize,
    /// q̂'s squared error against q on the held-out examples, and the best constant's.
    error: f32,
    constant_error: f32,
}

impl Progress {
    fn epochs_since_best(&self) -> usize {
        let best = self
            .epochs
            .iter()
            .min_by(|a, b| a.error.total_cmp(&b.error));
        best.map_or(0, |best| self.epochs.len() - best.epoch)
    }

    fn is_over(&self, config: &Config) -> bool {
        self.epochs.len() == config.epochs || self.epochs_since_best() >= config.patience
    }
}

/// Gives the tensors of the best epoch.
pub fn fit(
    run: &Run,
    [training, validation]: [&[Labelled]; 2],
    targets: Targets,
) -> Result<Vec<u8>> {
    let (config, device) = (run.config, run.model.device.clone().autodiff());
    let (checkpoint, best) = (checkpoint(run, training), run.folder.join("best.bin"));
    let mut trainer = Trainer::<Progress>::start(run, training)?;
    if run.resume {
        trainer = checkpoint.restore(trainer)?;
    }
    if trainer.progress.steps > 0 {
        note(format!("resuming after step {}", trainer.progress.steps));
    }
    // The log is written whole, so that a resumed run repeats no line.
    let save = |trainer: &Trainer<Progress>| {
        write_json_lines(&run.folder.join("metrics.jsonl"), &trainer.progress.epochs)?;
        checkpoint.save(trainer)
    };
    // An earlier run's checkpoint must not outlive its best epoch.
    save(&trainer)?;
    let [mut batches, mut held_out] = [training, validation].map(|examples| {
        Batches::new(
            examples,
            config.batch_size,
            trainer.model.valid(),
            run.model,
        )
    });
    let (count, steps) = (batches.count(), config.epochs * batches.count());
    let mut pace = Pace::new(trainer.progress.steps, steps);

    while !trainer.progress.is_over(config) {
        let epoch = trainer.progress.epochs.len() + 1;
        let mut order: Vec<usize> = (0..count).collect();
        Rng::with_seed(config.seed.wrapping_add(epoch as u64)).shuffle(&mut order);
        for step in trainer.progress.steps..epoch * count {
            // The device's generator cannot be saved, so each step seeds its own dropout.
            device.seed(config.seed.rotate_left(32) ^ step as u64);
            let done = (step as f64 + 0.5) / steps as f64;
            let rate = config.learning_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
            let (examples, features) = batches.get(order[step % count], &device);
            pace.step(features.lengths.iter().sum());
            trainer = trainer.step((examples, features), &targets, config, rate);
            trainer.progress.steps += 1;
            if trainer.progress.steps % config.checkpoint_steps == 0 {
                save(&trainer)?;
            }
        }

        let predictor = trainer.model.valid();
        let [error, constant_error] = errors(run, &predictor, &mut held_out, &targets)?;
        trainer.progress.epochs.push(Epoch {
            epoch,
            steps: trainer.progress.steps,
            error,
            constant_error,
        });
        if trainer.progress.epochs_since_best() == 0 {
            let mut writer = TensorWriter::new(Precision::FINEST);
            predictor.save(&mut writer)?;
            write_atomically(&best, &writer.finish())?;
        }
        save(&trainer)?;
        let news = format!(
            "epoch {epoch}: held-out squared error {error:.5}; a constant's is {constant_error:.5}"
        );
        pace.suspend(|| note(news));
    }
    fs::read(&best).with_context(|| format!("cannot read {}", best.display()))
}

fn checkpoint(run: &Run, training: &[Labelled]) -> Checkpoint {
    let digest = |bytes: &[u8]| FileEntry::describe("", bytes).sha256;
    let mut corpus = vec![];
    for example in training {
        corpus.extend(example.source.iter().flat_map(|token| token.to_le_bytes()));
        corpus.extend(example.mean_costs()[0].to_le_bytes());
    }
    let identity = json!({
        "settings": run.config,
        "translator": run.manifest.encoder,
        "initial predictor": run.initial.map(digest),
        "training set": digest(&corpus),
    });
    Checkpoint::new(run.folder, identity)
}

fn errors(
    run: &Run,
    predictor: &MetaPredictor,
    batches: &mut Batches,
    targets: &Targets,
) -> Result<[f32; 2]> {
    let (mut qs, mut total) = (vec![], 0.0);
    for index in 0..batches.count() {
        let (examples, features) = batches.get(index, &run.model.device);
        let forecasts = match pollster::block_on(predictor.predict(features)) {
            Err(Error::NotFinite) => bail!("training has diverged: lower learning_rate"),
            forecasts => forecasts?,
        };
        for (example, forecast) in examples.iter().zip(forecasts) {
            let [q, ..] = targets.qualities(example);
            total += (forecast.q_hat - q).powi(2);
            qs.push(q);
        }
    }
    Ok([total / qs.len() as f32, Spread::of(&qs).sigma.powi(2)])
}
