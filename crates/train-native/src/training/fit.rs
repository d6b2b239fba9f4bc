//! The training loop.

use anyhow::Result;
use burn::module::Module;
use burn::optim::{AdamWConfig, GradientsParams};
use burn::tensor::Device;
use fastrand::Rng;
use qhat_core::Model;
use qhat_core::backend::floats;
use qhat_core::bundle::{Precision, RandomWeights, TensorWriter};
use qhat_core::quality::{MetaPredictor, PredictorRecord, Spread, Thresholds};

use super::Config;
use super::batches::{Batches, Targets, encode};
use super::labels::Labelled;
use crate::progress::{self, note};

/// Sentences from which the inputs' means and deviations are taken.
const SCALE_SAMPLE: usize = 512;
/// The share of steps over which the learning rate rises, before it falls to zero.
const WARM_UP: f64 = 0.05;

/// Gives the predictor of the best epoch: its record and its tensors.
pub fn fit(
    examples: &[Labelled],
    model: &Model,
    checkpoint: &str,
    config: &Config,
) -> Result<(PredictorRecord, Vec<u8>)> {
    let held_out = (examples.len() as f32 * config.validation_share).ceil() as usize;
    let (validation, training) = examples.split_at(held_out);
    let targets = Targets::of(training);
    let true_q: Vec<f32> = validation
        .iter()
        .map(|example| targets.values(example.label)[0])
        .collect();
    let [mut train_batches, mut validation_batches] = [training, validation]
        .map(|examples| Batches::new(examples, config.batch_size, targets, model));

    let (mut rng, device) = (Rng::with_seed(config.seed), model.device.clone().autodiff());
    device.seed(config.seed);
    let mut weights = RandomWeights {
        rng: rng.fork(),
        device: device.clone(),
    };
    let mut predictor =
        MetaPredictor::load(&config.predictor, model.encoder.widths(), &mut weights)?
            .standardised_by(&encode(
                &training[..training.len().min(SCALE_SAMPLE)],
                model,
            ));
    let mut optimiser = AdamWConfig::new()
        .with_weight_decay(config.weight_decay)
        .init();
    let loss_weights = floats(
        vec![1.0, config.entropy_weight],
        [1, MetaPredictor::OUTPUTS],
        &device,
    );

    let mut order: Vec<usize> = (0..train_batches.count()).collect();
    let mut best: Option<(f32, MetaPredictor, Vec<f32>)> = None;
    for epoch in 0..config.epochs {
        rng.shuffle(&mut order);
        let bar = progress::items(&format!("epoch {}", epoch + 1), order.len());
        for (step, &index) in bar.wrap_iter(order.iter().enumerate()) {
            let (encoding, wanted) = train_batches.get(index, &device);
            let loss =
                ((predictor.forward(&encoding) - wanted).square() * loss_weights.clone()).mean();
            let gradients = GradientsParams::from_grads(loss.backward(), &predictor);
            let done =
                ((epoch * order.len() + step) as f64 + 0.5) / (config.epochs * order.len()) as f64;
            let rate = config.learning_rate * (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
            predictor = optimiser.step(rate, predictor, gradients);
        }

        let candidate = predictor.valid();
        let q_hats = predict(&candidate, &mut validation_batches, &model.device)?;
        let error = q_hats
            .iter()
            .zip(&true_q)
            .map(|(q_hat, q)| (q_hat - q).powi(2))
            .sum::<f32>()
            / held_out as f32;
        let constant = Spread::of(&true_q).sigma.powi(2);
        note(format!(
            "epoch {}: held-out squared error {error:.5}; a constant's is {constant:.5}",
            epoch + 1
        ));
        if best.as_ref().is_none_or(|(lowest, ..)| error < *lowest) {
            best = Some((error, candidate, q_hats));
        }
    }

    let (_, predictor, q_hats) = best.expect("there is an epoch");
    let mut writer = TensorWriter::new(Precision::FINEST);
    predictor.save(&mut writer)?;
    let record = PredictorRecord {
        checkpoint: checkpoint.into(),
        to: model.to.clone(),
        config: config.predictor.clone(),
        q: targets.q,
        thresholds: thresholds(q_hats, config),
    };
    Ok((record, writer.finish()))
}

fn predict(predictor: &MetaPredictor, batches: &mut Batches, device: &Device) -> Result<Vec<f32>> {
    let mut q_hats = vec![];
    for index in 0..batches.count() {
        q_hats.extend(pollster::block_on(
            predictor.predict(&batches.get(index, device).0),
        )?);
    }
    Ok(q_hats)
}

fn thresholds(mut held_out: Vec<f32>, config: &Config) -> Thresholds {
    held_out.sort_by(f32::total_cmp);
    let quantile =
        |share: f32| held_out[((held_out.len() as f32 * share) as usize).min(held_out.len() - 1)];
    Thresholds {
        poor: quantile(config.poor_share),
        good: quantile(1.0 - config.good_share),
    }
}
