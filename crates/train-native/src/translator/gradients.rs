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

#[cfg(test)]
mod tests {
    use burn::optim::SgdConfig;
    use qhat_core::translators::lstm::{Dropout, LstmConfig};

    use super::*;
    use crate::translator::Config;

    #[test]
    fn sharing_a_batch_between_devices_gives_the_same_step() {
        let dropout = Dropout {
            inputs: 0.0,
            ..Dropout::default()
        };
        let sizes = LstmConfig {
            source_vocabulary: 9,
            target_vocabulary: 9,
            embedding: 4,
            hidden: 4,
            layers: 2,
            dropout,
        };
        let mut dataset = Dataset::default();
        for length in 1..6 {
            dataset.push(
                [vec![length + 3; length as usize], (3..9 - length).collect()],
                &Config::paper(),
            );
        }
        let (pairs, device) = ([0, 1, 2, 3, 4], Device::flex().autodiff());
        let [one, three] = [1, 3].map(|count| {
            let model = LstmTranslator::random(&sizes, Rng::with_seed(1), device.clone()).unwrap();
            let (before, gradients) = on_devices(
                &model,
                &dataset,
                &pairs,
                &vec![device.clone(); count],
                Rng::with_seed(1),
            )
            .unwrap();
            assert_eq!(gradients.grads.len(), count);
            let model = SgdConfig::new().init().step_multi(0.5, model, gradients);
            [
                before,
                loss(&model.valid(), &dataset.batch(&pairs)).unwrap(),
            ]
        });
        assert!(one[1] < one[0] - 1.0, "the step lowers the loss: {one:?}");
        assert!(
            (one[0] - three[0]).abs() + (one[1] - three[1]).abs() < 1e-4,
            "{one:?} and {three:?}"
        );
    }
}
