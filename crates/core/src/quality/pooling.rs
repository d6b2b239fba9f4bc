//! Scores for each source token, and a sentence's mean of them.

use burn::module::Module;
use burn::tensor::activation::softplus;
use burn::tensor::{IndexingUpdateOp, Tensor};

use super::Trace;
use crate::backend::indices;
use crate::layers::Linear;

/// Keeps a sentence's weights from summing to zero.
const LEAST_WEIGHT: f32 = 1e-4;

#[derive(Module, Debug)]
pub(super) struct WeightedPooling {
    /// `[SCORES, features]`
    pub scores: Linear,
}

impl WeightedPooling {
    /// A token's weight, and then its costs.
    pub const SCORES: usize = 1 + Trace::COSTS;
    /// Centres ln of a target's length.
    pub const USUAL_LOG_LENGTH: f32 = 3.0;

    /// Features `[tokens, features]` to:
    /// - `[sentences, features + SCORES]`: their means, the costs' means, and ln of the weights' sum
    /// - `[tokens, SCORES]`
    pub fn forward(&self, features: Tensor<2>, lengths: &[usize]) -> (Tensor<2>, Tensor<2>) {
        let (device, scores) = (features.device(), self.scores.forward(features.clone()));
        let weights = softplus(scores.clone().narrow(1, 0, 1), 1.0) + LEAST_WEIGHT;
        let costs = scores.narrow(1, 1, Trace::COSTS);

        let owners = lengths.iter().enumerate();
        let owners = owners.flat_map(|(owner, &length)| std::iter::repeat_n(owner, length));
        let owners = indices(owners, &device);
        let sum = |values: Tensor<2>| {
            let zeros = Tensor::zeros([lengths.len(), values.dims()[1]], &device);
            zeros.select_assign(0, owners.clone(), values, IndexingUpdateOp::Add)
        };
        let totals = sum(weights.clone());
        let mean = |values: Tensor<2>| sum(values * weights.clone()) / totals.clone();
        let pooled = vec![
            mean(features),
            mean(costs.clone()),
            totals.clone().log() - Self::USUAL_LOG_LENGTH,
        ];
        (Tensor::cat(pooled, 1), Tensor::cat(vec![weights, costs], 1))
    }
}
