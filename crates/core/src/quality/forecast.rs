//! What a predictor expects of a source.

use std::sync::Arc;

use burn::tensor::Tensor;

use super::pooling::WeightedPooling;
use super::q::sigmoid;
use super::{Outputs, PredictorConfig};
use crate::Result;
use crate::backend::read;

#[derive(Clone, Debug)]
pub struct Forecast {
    pub q_hat: f32,
    /// One for each source token; none from a predictor that pools by the maximum.
    pub tokens: Arc<[TokenForecast]>,
}

#[derive(Clone, Copy, Debug)]
pub struct TokenForecast {
    /// How many target tokens it will become.
    pub weight: f32,
    /// How hard they will be, in standard deviations above the corpus's mean token.
    pub difficulty: f32,
}

impl Forecast {
    /// With one read from the device.
    pub(super) async fn read(
        outputs: Outputs,
        lengths: &[usize],
        config: &PredictorConfig,
    ) -> Result<Vec<Self>> {
        let blend = &config.blend;
        let flat = [outputs.sentences].into_iter().chain(outputs.tokens);
        let flat = flat.map(|values| values.flatten::<1>(0, 1));
        let values = read(Tensor::cat(flat.collect(), 0)).await?;
        let (logits, scores) = values.split_at(lengths.len() * blend.len());

        let blended = |values: &[f32]| values.iter().zip(blend).map(|(a, b)| a * b).sum::<f32>();
        let token = |scores: &[f32]| TokenForecast {
            weight: scores[0],
            difficulty: blended(&scores[1..]),
        };
        let mut tokens = scores.chunks(WeightedPooling::SCORES).map(token);
        let forecast = |(logits, &length)| {
            let tokens: Arc<[_]> = tokens.by_ref().take(length).collect();
            let penalty = match &tokens[..] {
                [] => 0.0,
                tokens => {
                    config.length_penalty
                        * (weight(tokens).ln() - WeightedPooling::USUAL_LOG_LENGTH)
                }
            };
            let q_hat = sigmoid(blended(logits) - penalty);
            Self { q_hat, tokens }
        };
        let sentences = logits.chunks(blend.len()).zip(lengths);
        Ok(sentences.map(forecast).collect())
    }

    /// The q̂ of a sentence that is read in these parts: their mean by the lengths that their
    /// translations will have, or the lowest when those are unknown.
    pub fn of_parts(parts: &[Self]) -> Option<f32> {
        let weight = |part: &Self| weight(&part.tokens);
        let (parts, total) = (parts.iter(), parts.iter().map(weight).sum::<f32>());
        if total > 0.0 {
            let mean: f32 = parts.map(|part| part.q_hat * (weight(part) / total)).sum();
            Some(mean.min(1.0))
        } else {
            parts.map(|part| part.q_hat).reduce(f32::min)
        }
    }
}

/// How many target tokens these will become.
fn weight(tokens: &[TokenForecast]) -> f32 {
    tokens.iter().map(|token| token.weight).sum()
}
