//! The loss of a batch, and its gradients on one device or several.

use anyhow::{Context, Result};
use burn::module::Module;
use burn::optim::{GradientsParams, MultiGradientsParams};
use burn::tensor::activation::softmax;
use burn::tensor::{Device, IndexingUpdateOp, Tensor};
use fastrand::Rng;
use qhat_core::backend::{indices, read};
use qhat_core::translators::lstm::LstmTranslator;
use rayon::prelude::*;

use super::dataset::{Batch, Dataset};

/// The targets' negative log-probability, summed over their tokens, with no dropout.
pub fn loss(model: &LstmTranslator, batch: &Batch) -> Result<f64> {
    let logits = model.logits(&batch.sources, &batch.targets, None);
    Ok(cross_entropy(logits, batch)?.0)
}

/// Gives each device its share of the pairs. Their gradients add up to that of the loss for a pair.
pub fn on_devices(
    model: &LstmTranslator,
    dataset: &Dataset,
    pairs: &[usize],
    devices: &[Device],
    mut rng: Rng,
) -> Result<(f64, MultiGradientsParams)> {
    let shares = pairs
        .chunks(pairs.len().div_ceil(devices.len()))
        .zip(devices);
    let shares: Vec<_> = shares
        .map(|(share, device)| (dataset.batch(share), device, rng.u64(..)))
        .collect();
    let on_device = |(batch, device, seed): (Batch, &Device, u64)| {
        let replica = model.clone().fork(device);
        let logits = replica.logits(&batch.sources, &batch.targets, Some(seed));
        let (loss, slopes) = cross_entropy(logits.clone().inner(), &batch)?;
        // This has the gradient of the loss, and spares the graph a softmax over every word.
        let surrogate = (logits * Tensor::from_inner(slopes / pairs.len() as f32)).sum();
        Ok((
            loss,
            (
                GradientsParams::from_grads(surrogate.backward(), &replica),
                device.clone().inner(),
            ),
        ))
    };
    let (losses, grads): (Vec<f64>, _) = shares
        .into_par_iter()
        .map(on_device)
        .collect::<Result<_>>()?;
    Ok((losses.iter().sum(), MultiGradientsParams { grads }))
}

/// The summed loss, and its gradient for each logit.
fn cross_entropy(logits: Tensor<2>, batch: &Batch) -> Result<(f64, Tensor<2>)> {
    let tokens = batch
        .targets
        .concat()
        .into_iter()
        .map(|token| token as usize);
    let tokens = indices(tokens, &logits.device()).unsqueeze_dim(1);
    let probabilities = softmax(logits, 1);
    let chosen = probabilities.clone().gather(1, tokens.clone());
    let slopes = probabilities.scatter(1, tokens, -chosen.ones_like(), IndexingUpdateOp::Add);
    let chosen =
        pollster::block_on(read(chosen)).context("training diverged; lower learning_rate")?;
    let loss = chosen
        .iter()
        .map(|probability| -f64::from(probability.max(f32::MIN_POSITIVE)).ln());
    Ok((loss.sum(), slopes))
}
