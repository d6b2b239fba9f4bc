//! The training loop.

use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use burn::module::Module;
use burn::tensor::Device;
use fastrand::Rng;
use qhat_core::bundle::Bundle;
use qhat_core::tokeniser::Words;
use qhat_core::translators::lstm::{LstmConfig, LstmTranslator};

use super::adam::Adam;
use super::dataset::{Dataset, learn_words};
use super::log::{Metrics, Progress};
use super::{Config, gradients};
use crate::checkpoint::{Checkpoint, TrainingState};
use crate::corpus::Corpus;
use crate::progress::{Pace, note};
use crate::store::{BundleFolder, write_json_lines};

/// Without a validation set, one pair in this many is held out, up to [`MAX_HELD_OUT`].
const HELD_OUT_STRIDE: usize = 30;
const MAX_HELD_OUT: usize = 2000;
/// The share of steps over which the learning rate rises, before it falls to zero.
const WARM_UP: f64 = 0.05;
/// Left to itself, the allocator returns one step's memory to the system before the next needs it.
const PURGE_DELAY_MS: std::ffi::c_long = 30_000;

type State = TrainingState<LstmTranslator, Progress>;

pub struct Job<'a> {
    pub corpus: &'a Corpus,
    pub validation: Option<&'a Corpus>,
    pub languages: [&'a str; 2],
    pub config: &'a Config,
    pub devices: &'a [Device],
    pub folder: &'a Path,
    pub resume: bool,
}

/// Leaves the best model in the folder's `bundle`.
pub fn train(job: Job) -> Result<BundleFolder> {
    ensure!(
        job.resume
            || !(Checkpoint::path(job.folder).exists() || job.folder.join("bundle").exists()),
        "{} holds a run already; give --resume to go on with it, or another --out",
        job.folder.display()
    );
    let run = Run::new(job)?;
    let checkpoint = run.checkpoint();
    let state = checkpoint.restore(run.start()?)?;
    if state.progress.steps > 0 {
        note(format!("resuming after step {}", state.progress.steps));
    }
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, PURGE_DELAY_MS);
    run.finish(state, &checkpoint)?;
    Ok(run.bundle())
}

struct Run<'a> {
    job: Job<'a>,
    words: Words,
    training: Dataset,
    validation: Dataset,
}

impl<'a> Run<'a> {
    fn new(job: Job<'a>) -> Result<Self> {
        let Job { corpus, config, .. } = job;
        note(format!("reading {corpus}"));
        let words = learn_words(corpus, config)?;
        let mut training = Dataset::read(corpus, &words, config)?;
        let validation = match job.validation {
            Some(corpus) => Dataset::read(corpus, &words, config)?,
            None => training.hold_out((training.len() / HELD_OUT_STRIDE).min(MAX_HELD_OUT), config),
        };
        let counts = format!(
            "{} pairs to train on and {} to validate on; {} more are over max_tokens",
            training.len(),
            validation.len(),
            training.too_long + validation.too_long
        );
        ensure!(
            training.len() > 0 && validation.len() > 0,
            "the corpus is too small: it has {counts}"
        );
        note(counts);
        Ok(Self {
            job,
            words,
            training,
            validation,
        })
    }

    fn start(&self) -> Result<State> {
        let Job {
            config, devices, ..
        } = self.job;
        let sizes = LstmConfig {
            source_vocabulary: self.words.source.size(),
            target_vocabulary: self.words.target.size(),
            ..config.model.clone()
        };
        let model = LstmTranslator::random(
            &sizes,
            Rng::with_seed(config.seed),
            devices[0].clone().autodiff(),
        )?;
        Ok(State::new(
            model,
            Adam {
                clip_norm: config.clip_norm,
            },
        ))
    }

    fn checkpoint(&self) -> Checkpoint {
        let identity = serde_json::json!({
            "settings": self.job.config,
            "language": self.job.languages,
            "corpus": self.training.sha256(),
            "validation set": self.validation.sha256(),
        });
        Checkpoint::new(self.job.folder, identity)
    }

    fn finish(&self, mut state: State, checkpoint: &Checkpoint) -> Result<()> {
        let config = self.job.config;
        let devices: Vec<_> = self
            .job
            .devices
            .iter()
            .map(|device| device.clone().autodiff())
            .collect();
        let per_epoch = self.training.len().div_ceil(config.batch_size);
        let steps = config.max_steps.min(config.epochs * per_epoch);
        let mut pace = Pace::new(state.progress.steps, steps);
        let (mut buckets, mut span) = (vec![], Span::new());

        while state.progress.steps < steps && state.progress.since_best() < config.patience {
            // All chance comes from the seed and the step, so a resumed run is the unbroken one.
            let step = state.progress.steps;
            if buckets.is_empty() || step.is_multiple_of(per_epoch) {
                buckets = self
                    .training
                    .buckets(config.batch_size, self.rng("order", step / per_epoch));
            }
            let pairs = &buckets[step % per_epoch];
            let (loss, gradients) = gradients::on_devices(
                &state.model,
                &self.training,
                pairs,
                &devices,
                self.rng("dropout", step),
            )?;
            let done = (step as f64 + 0.5) / steps as f64;
            let rate = config.learning_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
            state.model = state.optimiser.step_multi(rate, state.model, gradients);
            state.progress.steps += 1;

            let tokens = self.training.batch(pairs).target_tokens();
            (span.loss, span.tokens) = (span.loss + loss, span.tokens + tokens);
            pace.step(tokens);
            if [per_epoch, config.validate_every, steps]
                .iter()
                .any(|every| (step + 1).is_multiple_of(*every))
            {
                pace.suspend(|| self.validate(&mut state, &span, per_epoch, checkpoint))?;
                span = Span::new();
            }
        }
        if state.progress.steps < steps {
            note("stopped early: validation is no longer improving");
        }
        self.write_log(&state.progress)
    }

    fn validate(
        &self,
        state: &mut State,
        span: &Span,
        per_epoch: usize,
        checkpoint: &Checkpoint,
    ) -> Result<()> {
        let tokens_per_second = span.tokens as f64 / span.start.elapsed().as_secs_f64();
        let model = state.model.valid().fork(&self.job.devices[0]);
        let (mut loss, mut tokens) = (0.0, 0);
        for pairs in self
            .validation
            .buckets(self.job.config.batch_size, Rng::with_seed(0))
        {
            let batch = self.validation.batch(&pairs);
            (loss, tokens) = (
                loss + gradients::loss(&model, &batch)?,
                tokens + batch.target_tokens(),
            );
        }
        let (step, cross_entropy) = (state.progress.steps, loss / tokens as f64);
        let metrics = Metrics {
            step,
            epoch: step as f64 / per_epoch as f64,
            training_cross_entropy: span.loss / span.tokens as f64,
            validation_cross_entropy: cross_entropy,
            validation_perplexity: cross_entropy.exp(),
            tokens_per_second,
        };
        note(&metrics);
        state.progress.log.push(metrics);
        if state.progress.since_best() == 0 {
            self.bundle()
                .write(Bundle::of_lstm(&model, &self.words, self.job.languages)?)?;
        }
        checkpoint.save(state)?;
        self.write_log(&state.progress)
    }

    fn write_log(&self, progress: &Progress) -> Result<()> {
        write_json_lines(&self.job.folder.join("metrics.jsonl"), &progress.log)
    }

    fn bundle(&self) -> BundleFolder {
        BundleFolder(self.job.folder.join("bundle"))
    }

    fn rng(&self, purpose: &str, index: usize) -> Rng {
        let mix = |seed: u64, value: u64| Rng::with_seed(seed ^ value).u64(..);
        Rng::with_seed(
            purpose
                .bytes()
                .map(u64::from)
                .chain([index as u64])
                .fold(self.job.config.seed, mix),
        )
    }
}

/// The steps since the last validation.
struct Span {
    start: Instant,
    loss: f64,
    tokens: usize,
}

impl Span {
    fn new() -> Self {
        Self {
            start: Instant::now(),
            loss: 0.0,
            tokens: 0,
        }
    }
}
