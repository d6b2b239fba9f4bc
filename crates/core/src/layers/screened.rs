//! An output layer that search can rank without computing all of its logits.

use std::cell::LazyCell;
use std::sync::Arc;

use burn::tensor::Tensor;
use qhat_kernels::{PackedMatrix, Screen};

use super::Weight;
use crate::Result;
use crate::backend::Rankings;
use crate::bundle::TensorSource;

/// With fewer tokens, a screen would spare little.
const MIN_VOCABULARY: usize = 16_000;

#[derive(Clone, Debug)]
pub struct Screened {
    weights: Arc<PackedMatrix>,
    screen: Arc<Screen>,
}

impl Screened {
    /// For `weight`, whose inputs come from a norm with this `gain`. None unless the weight is
    /// packed and large, and the source has a screen or can make one.
    pub fn load(
        weight: &Weight,
        gain: &[f32],
        source: &mut dyn TensorSource,
    ) -> Result<Option<Self>> {
        let is_large = |weights: &&Arc<PackedMatrix>| weights.shape()[0] >= MIN_VOCABULARY;
        let Some(weights) = weight.packed().filter(is_large) else {
            return Ok(None);
        };
        // With fewer directions than this, t5-small's best token is sometimes missed.
        let shape @ [rank, _] = [(3 * gain.len()).div_ceil(8), gain.len()];
        let factors = LazyCell::new(|| Screen::factors(weights, gain, rank));
        let mut factor = |name, at: usize| -> Result<_> {
            let factor = source.derived(name, shape, &|| Some(factors.as_ref()?[at].clone()))?;
            Ok(factor.and_then(|factor| factor.packed().cloned()))
        };
        let factors = factor("screen.reducer", 0)?.zip(factor("screen.directions", 1)?);
        Ok(factors.map(|(reducer, directions)| Self {
            screen: Arc::new(Screen::new(weights, reducer, &directions)),
            weights: weights.clone(),
        }))
    }

    /// Ranks the layer's outputs for `input` `[rows, inputs]`.
    pub fn rank(&self, input: Tensor<2>, best: usize) -> Rankings {
        Rankings::screened(input, &self.weights, &self.screen, best)
    }
}
