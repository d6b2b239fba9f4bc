//! Dropout from a seed, so that a pass can be repeated on any device.

use std::collections::HashMap;

use burn::tensor::Tensor;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::backend::floats;
use crate::{Result, check_range};

/// The shares that are dropped.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Dropout {
    /// Whether one mask serves all the time steps of a sentence.
    pub variational: bool,
    /// Of each layer's input, and of the decoder's output.
    pub inputs: f32,
    /// Of the hidden state that a layer reads back.
    pub recurrent: f32,
    /// Of a sentence's word types, each dropped wherever it stands.
    pub words: f32,
}

impl Default for Dropout {
    fn default() -> Self {
        Self {
            variational: false,
            inputs: 0.3,
            recurrent: 0.0,
            words: 0.0,
        }
    }
}

impl Dropout {
    pub const BAYESIAN: Self = Self {
        variational: true,
        inputs: 0.25,
        recurrent: 0.15,
        words: 0.05,
    };

    pub(super) fn validate(&self) -> Result<()> {
        check_range("dropout.inputs", self.inputs, 0.0..=0.9)?;
        check_range("dropout.recurrent", self.recurrent, 0.0..=0.9)?;
        check_range("dropout.words", self.words, 0.0..=0.9)
    }
}

/// The masks of one pass over a batch. Without a seed they drop nothing.
pub(super) struct Masks {
    dropout: Dropout,
    rng: Option<Rng>,
}

impl Masks {
    pub fn new(dropout: Dropout, seed: Option<u64>) -> Self {
        Self {
            dropout,
            rng: seed.map(Rng::with_seed),
        }
    }

    pub fn for_input(&mut self) -> Mask {
        self.mask(self.dropout.inputs)
    }

    pub fn for_state(&mut self) -> Mask {
        self.mask(self.dropout.recurrent)
    }

    /// `embeddings` is `[tokens, width]`, for the sentences end to end.
    pub fn drop_words(&mut self, embeddings: Tensor<2>, sentences: &[&[u32]]) -> Tensor<2> {
        let Mask {
            rate,
            rng: Some(mut rng),
            ..
        } = self.mask(self.dropout.words)
        else {
            return embeddings;
        };
        let mut factors = vec![];
        for sentence in sentences {
            let mut of_type = HashMap::new();
            for token in *sentence {
                factors.push(
                    *of_type
                        .entry(token)
                        .or_insert_with(|| factor(&mut rng, rate)),
                );
            }
        }
        let (shape, device) = ([factors.len(), 1], embeddings.device());
        embeddings * floats(factors, shape, &device)
    }

    fn mask(&mut self, rate: f32) -> Mask {
        Mask {
            rate,
            rng: self.rng.as_mut().filter(|_| rate > 0.0).map(Rng::fork),
            is_kept: self.dropout.variational,
            kept: None,
        }
    }
}

/// Dropout at one place in the model.
pub(super) struct Mask {
    rate: f32,
    rng: Option<Rng>,
    is_kept: bool,
    kept: Option<Tensor<2>>,
}

impl Mask {
    /// Takes each time step's `[rows, width]` in turn. Rows leave from the end, as sentences finish.
    pub fn apply(&mut self, input: Tensor<2>) -> Tensor<2> {
        let Some(rng) = &mut self.rng else {
            return input;
        };
        let [rows, width] = input.dims();
        let mask = self.kept.take().unwrap_or_else(|| {
            let factors = (0..rows * width).map(|_| factor(rng, self.rate));
            floats(factors.collect(), [rows, width], &input.device())
        });
        self.kept = self.is_kept.then(|| mask.clone());
        input * mask.narrow(0, 0, rows)
    }
}

/// Its mean is one.
fn factor(rng: &mut Rng, rate: f32) -> f32 {
    f32::from(rng.f32() >= rate) / (1.0 - rate)
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;

    use super::*;

    const WIDTH: usize = 400;

    fn values(tensor: Tensor<2>) -> Vec<f32> {
        tensor.into_data().try_into_vec().unwrap()
    }

    fn steps(mut mask: Mask) -> [Vec<f32>; 3] {
        [3, 3, 2].map(|rows| values(mask.apply(Tensor::ones([rows, WIDTH], &Device::flex()))))
    }

    #[test]
    fn a_variational_mask_is_the_same_at_every_time_step() {
        let mut masks = Masks::new(Dropout::BAYESIAN, Some(1));
        for (mask, rate) in [(masks.for_input(), 0.25), (masks.for_state(), 0.15)] {
            let [first, second, third] = steps(mask);
            assert_eq!((&second[..], &third[..]), (&first[..], &first[..2 * WIDTH]));
            assert_ne!(
                first[..WIDTH],
                first[WIDTH..2 * WIDTH],
                "each sentence has its own"
            );
            let dropped = first.iter().filter(|&&factor| factor == 0.0).count();
            assert!((dropped as f32 / first.len() as f32 - rate).abs() < 0.03);
        }
    }

    #[test]
    fn a_standard_mask_is_new_at_every_time_step() {
        let [first, second, _] = steps(Masks::new(Dropout::default(), Some(1)).for_input());
        assert_ne!(first, second);
    }

    #[test]
    fn without_a_seed_nothing_is_dropped() {
        let [first, ..] = steps(Masks::new(Dropout::BAYESIAN, None).for_input());
        assert_eq!(first, [1.0; 3 * WIDTH]);
    }

    #[test]
    fn a_word_type_is_dropped_wherever_it_stands() {
        let sentence: Vec<u32> = (0..200).chain(0..200).collect();
        let embeddings = Tensor::ones([400, 1], &Device::flex());
        let factors =
            values(Masks::new(Dropout::BAYESIAN, Some(1)).drop_words(embeddings, &[&sentence]));
        assert_eq!(factors[..200], factors[200..]);
        assert!(factors.contains(&0.0) && factors.contains(&(1.0 / 0.95)));
    }
}
