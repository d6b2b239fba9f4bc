//! Multi-head attention, with its projections fused. `inner` is the heads' sizes together.

use burn::module::Module;
use burn::tensor::Tensor;

use super::Linear;
use crate::backend::AttentionPlan;

/// Attention of a sequence to itself.
#[derive(Module, Debug)]
pub struct SelfAttention {
    /// `[3 * inner, width]`
    pub query_key_value: Linear,
    /// `[width, inner]`
    pub output: Linear,
}

impl SelfAttention {
    /// `[tokens, width]` to the same. `remember` takes the tokens' keys and values,
    /// `[tokens, 2 * inner]`, and gives the rows that the plan names.
    pub fn forward(
        &self,
        input: Tensor<2>,
        plan: &AttentionPlan,
        remember: impl FnOnce(Tensor<2>) -> Tensor<2>,
    ) -> Tensor<2> {
        let projected = self.query_key_value.forward(input);
        let inner = projected.dims()[1] / 3;
        let memory = remember(projected.clone().narrow(1, inner, 2 * inner));
        self.output
            .forward(plan.attend(projected.narrow(1, 0, inner), memory))
    }
}

/// Attention of the target to the source.
#[derive(Module, Debug)]
pub struct CrossAttention {
    /// `[inner, width]`
    pub query: Linear,
    /// `[2 * inner, width]`, applied once to each source token
    pub key_value: Linear,
    /// `[width, inner]`
    pub output: Linear,
}

impl CrossAttention {
    /// Queries `[tokens, inner]` to `[tokens, width]`, given keys and values `[rows, 2 * inner]`.
    pub fn forward(
        &self,
        queries: Tensor<2>,
        plan: &AttentionPlan,
        memory: Tensor<2>,
    ) -> Tensor<2> {
        self.output.forward(plan.attend(queries, memory))
    }
}

/// The layer of a decoder whose attention best follows the words: the last but one.
pub fn aligning_layer(layers: usize) -> usize {
    layers.saturating_sub(2)
}
