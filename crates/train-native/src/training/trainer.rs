//! A predictor with its optimiser.

use anyhow::Result;
use burn::optim::decay::WeightDecayConfig;
use burn::optim::momentum::MomentumConfig;
use burn::optim::{AdamWConfig, GradientsParams, SgdConfig};
use fastrand::Rng;
use qhat_core::bundle::{RandomWeights, TensorReader};
use qhat_core::quality::{Features, MetaPredictor};

use super::batches::encode;
use super::config::Rule;
use super::labels::Labelled;
use super::loss::Targets;
use super::{Config, Run};
use crate::checkpoint::TrainingState;

/// Sentences from which the inputs' means and deviations are taken.
const SCALE_SAMPLE: usize = 512;

pub type Trainer<Progress> = TrainingState<MetaPredictor, Progress>;

impl<Progress: Default> Trainer<Progress> {
    /// From the run's initial tensors, or else from random ones.
    pub fn start(run: &Run, examples: &[Labelled]) -> Result<Self> {
        let (form, widths) = (run.config.form(), run.model.encoder.widths());
        let device = run.model.device.clone().autodiff();
        let predictor = if let Some(tensors) = run.initial {
            let mut tensors = TensorReader::new("the initial predictor", tensors, &device)?;
            MetaPredictor::load(&form, widths, &mut tensors)?
        } else {
            let rng = Rng::with_seed(run.config.seed);
            let sample = encode(&examples[..examples.len().min(SCALE_SAMPLE)], run.model);
            MetaPredictor::load(&form, widths, &mut RandomWeights { rng, device })?
                .standardised_by(&sample)
        };

        let decay = run.config.weight_decay;
        Ok(match run.config.optimiser {
            Rule::AdamW => Self::new(
                predictor,
                AdamWConfig::new().with_weight_decay(decay).build(),
            ),
            Rule::Sgd => {
                let sgd = SgdConfig::new()
                    .with_momentum(Some(MomentumConfig::new().with_dampening(0.0)))
                    .with_weight_decay((decay > 0.0).then(|| WeightDecayConfig::new(decay)));
                Self::new(predictor, sgd.build())
            }
        })
    }

    pub fn step(
        mut self,
        (examples, features): (&[Labelled], Features),
        targets: &Targets,
        config: &Config,
        rate: f64,
    ) -> Self {
        let loss = targets.loss(self.model.forward(features), examples, config);
        let gradients = GradientsParams::from_grads(loss.backward(), &self.model);
        self.model = self.optimiser.step(rate, self.model, gradients);
        self
    }
}
