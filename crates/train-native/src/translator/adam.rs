//! Adam with clipping. On the CPU, a step is one pass over the weights where Burn's makes a dozen.

use burn::grad_clipping::GradientClipping;
use burn::optim::{AdamConfig, AdamState, AdaptiveMomentumState, LearningRate, Optimizer};
use burn::tensor::{Device, Tensor};
use qhat_core::backend::{floats, is_flex};
use rayon::prelude::*;

const BETAS: [f32; 2] = [0.9, 0.98];
const EPSILON: f32 = 1e-8;
/// Values that one thread takes at a time.
const CHUNK: usize = 1 << 15;

#[derive(Clone)]
pub struct Adam {
    /// The largest norm of each tensor's gradient.
    pub clip_norm: f32,
}

impl Optimizer for Adam {
    type State<const D: usize> = AdamState<D>;

    fn step<const D: usize>(
        &self,
        rate: LearningRate,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<AdamState<D>>,
    ) -> (Tensor<D>, Option<AdamState<D>>) {
        let step = if is_flex(&weights.device()) {
            Self::fused_step
        } else {
            Self::burn_step
        };
        step(self, rate, weights, gradient, state)
    }

    fn to_device<const D: usize>(state: AdamState<D>, device: &Device) -> AdamState<D> {
        burn::optim::Adam::to_device(state, device)
    }
}

impl Adam {
    fn burn_step<const D: usize>(
        &self,
        rate: f64,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<AdamState<D>>,
    ) -> (Tensor<D>, Option<AdamState<D>>) {
        let config = AdamConfig::new()
            .with_beta_1(BETAS[0])
            .with_beta_2(BETAS[1])
            .with_epsilon(EPSILON);
        let gradient = GradientClipping::Norm(self.clip_norm).clip_gradient(gradient);
        config.build().step(rate, weights, gradient, state)
    }

    fn fused_step<const D: usize>(
        &self,
        rate: f64,
        weights: Tensor<D>,
        gradient: Tensor<D>,
        state: Option<AdamState<D>>,
    ) -> (Tensor<D>, Option<AdamState<D>>) {
        let (shape, device) = (weights.dims(), weights.device());
        let fresh = || AdaptiveMomentumState::new(0, weights.zeros_like(), weights.zeros_like());
        let AdaptiveMomentumState {
            time,
            moment_1,
            moment_2,
            ..
        } = state.map_or_else(fresh, |state| state.momentum);
        let [mut weights, gradient, mut means, mut squares] =
            [weights, gradient, moment_1, moment_2].map(|tensor| -> Vec<f32> {
                tensor.into_data().try_into_vec().expect("weights are f32")
            });

        let clip = (self.clip_norm / norm(&gradient)).min(1.0);
        let [unbias_mean, unbias_square] =
            BETAS.map(|beta| (1.0 - beta.powi(time as i32 + 1)).recip());
        let rate = rate as f32 * unbias_mean;
        let changed =
            [&mut weights, &mut means, &mut squares].map(|values| values.par_chunks_mut(CHUNK));
        let [all_weights, all_means, all_squares] = changed;
        (
            all_weights,
            all_means,
            all_squares,
            gradient.par_chunks(CHUNK),
        )
            .into_par_iter()
            .for_each(|(weights, means, squares, gradient)| {
                for (((weight, mean), square), gradient) in
                    weights.iter_mut().zip(means).zip(squares).zip(gradient)
                {
                    let gradient = clip * gradient;
                    *mean = flush(BETAS[0] * *mean + (1.0 - BETAS[0]) * gradient);
                    *square = flush(BETAS[1] * *square + (1.0 - BETAS[1]) * gradient * gradient);
                    *weight -= rate * *mean / ((*square * unbias_square).sqrt() + EPSILON);
                }
            });

        let [weights, means, squares] =
            [weights, means, squares].map(|values| floats(values, shape, &device));
        (
            weights,
            Some(AdamState::new(AdaptiveMomentumState::new(
                time + 1,
                means,
                squares,
            ))),
        )
    }
}

/// The sum's order does not depend on the threads, so neither does the result.
fn norm(values: &[f32]) -> f32 {
    let of_chunk = |chunk: &[f32]| {
        let mut lanes = [0.0; 32];
        for run in chunk.chunks(lanes.len()) {
            lanes
                .iter_mut()
                .zip(run)
                .for_each(|(sum, value)| *sum += value * value);
        }
        lanes.iter().sum()
    };
    let sums: Vec<f32> = values.par_chunks(CHUNK).map(of_chunk).collect();
    sums.iter().sum::<f32>().sqrt()
}

/// The moments of a rare word decay into subnormal floats, which are slow.
fn flush(moment: f32) -> f32 {
    if moment.abs() < 1e-30 { 0.0 } else { moment }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Tolerance;

    use super::*;

    #[test]
    fn the_fused_step_is_burns_own() {
        let (adam, device) = (Adam { clip_norm: 2.0 }, Device::flex());
        let [fused, burn] = [Adam::fused_step::<1>, Adam::burn_step].map(|step| {
            let (mut weights, mut state) = (floats(vec![0.5, -1.0, 2.0], [3], &device), None);
            for gradient in [[0.1, 0.0, -0.3], [4.0, -9.0, 1.0], [0.0, 0.2, 0.0]] {
                (weights, state) = step(
                    &adam,
                    0.1,
                    weights,
                    floats(gradient.into(), [3], &device),
                    state,
                );
            }
            weights.into_data()
        });
        fused.assert_approx_eq::<f32>(&burn, Tolerance::absolute(1e-6));
    }
}
