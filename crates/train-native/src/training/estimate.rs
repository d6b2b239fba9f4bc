//! How long a run will take, from a small sample of each kind of its work.

use std::time::{Duration, Instant};

use anyhow::Result;
use burn::module::Module;
use indicatif::HumanDuration;

use super::batches::Batches;
use super::labels::{Labelled, traces};
use super::loss::Targets;
use super::selection::Selection;
use super::trainer::Trainer;
use super::{Example, Run};

const SAMPLE: usize = 32;

pub fn duration(run: &Run, selection: &Selection, unlabelled: &[&Example]) -> Result<String> {
    let (model, config) = (run.model, run.config);
    let sample: Vec<&Example> = selection.examples().take(SAMPLE).collect();
    let labelled = |(example, traces): (&&Example, _)| Labelled {
        source: example.source.clone(),
        traces,
    };
    // The first use of each operation is slow, on a GPU by seconds.
    let examples: Vec<_> = (sample.iter().zip(traces(&sample, model)?).map(labelled)).collect();
    let (targets, trainer) = (
        Targets::of(&examples),
        Trainer::<()>::start(run, &examples)?,
    );
    let mut batches = Batches::new(&examples, config.batch_size, trainer.model.valid(), model);
    let device = model.device.clone().autodiff();
    let step = |trainer, batches: &mut Batches| {
        let trainer = Trainer::step(trainer, batches.get(0, &device), &targets, config, 0.0);
        device.sync().map(|()| trainer)
    };

    let (encoding, _) = timed(|| batches.get(0, &device));
    let trainer = step(trainer, &mut batches)?;
    let (stepping, stepped) = timed(|| step(trainer, &mut batches));
    let (labelling, labelled) = timed(|| traces(&sample, model));
    stepped?;
    labelled?;

    let batch = config.batch_size.min(sample.len());
    let for_all = |time: Duration, count: usize, of: usize| time.mul_f64(count as f64 / of as f64);
    // Writing a token at a time costs about twice as much as scoring a given target.
    let translating = labelling * if sample[0].target.is_empty() { 1 } else { 2 };
    let stages = [
        for_all(labelling, unlabelled.len(), sample.len()),
        for_all(encoding, selection.examples().count(), batch)
            + for_all(stepping, config.epochs * selection.training.len(), batch),
        for_all(translating, selection.held_out.len(), sample.len()),
    ];
    let [labelling, training, calibrating] = stages.map(HumanDuration);
    Ok(format!(
        "this will take about {}: {labelling} to label, {training} to train and {calibrating} to calibrate",
        HumanDuration(stages.iter().sum())
    ))
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let (start, result) = (Instant::now(), work());
    (start.elapsed(), result)
}
