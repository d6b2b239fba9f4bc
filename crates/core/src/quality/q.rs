//! q = sigmoid(-(ln ppl - μ) / σ), from the translator's perplexity on the reference.

use serde::{Deserialize, Serialize};

use crate::translators::TokenScore;

/// The mean negative log-probability of a token, in nats.
pub fn cross_entropy<'a>(tokens: impl IntoIterator<Item = &'a TokenScore>) -> f64 {
    let add = |(sum, count), token: &TokenScore| (sum - f64::from(token.log_prob), count + 1.0);
    let (sum, count) = tokens.into_iter().fold((0.0, 0.0), add);
    sum / count
}

/// ln ppl of one target.
pub fn log_perplexity(target: &[TokenScore]) -> f32 {
    cross_entropy(target) as f32
}

/// The mean and standard deviation of a cost, such as ln ppl, over a corpus.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Spread {
    pub mu: f32,
    pub sigma: f32,
}

impl Spread {
    pub fn of(costs: &[f32]) -> Self {
        let mean = |term: &dyn Fn(f64) -> f64| {
            costs.iter().map(|&cost| term(cost.into())).sum::<f64>() / costs.len() as f64
        };
        let mu = mean(&|cost| cost);
        let sigma = mean(&|cost| (cost - mu).powi(2)).sqrt();
        Self {
            mu: mu as f32,
            sigma: (sigma as f32).max(f32::EPSILON),
        }
    }

    /// From 1 for a cost far below the mean to 0 for one far above it. Of ln ppl, this is q.
    pub fn quality(&self, cost: f32) -> f32 {
        sigmoid(-self.standard_score(cost))
    }

    pub fn standard_score(&self, cost: f32) -> f32 {
        (cost - self.mu) / self.sigma
    }
}

pub(super) fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit).exp()).recip()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn q_is_the_sigmoid_of_the_negated_standard_score() {
        let spread = Spread::of(&[1.0, 5.0]);
        assert_eq!((spread.mu, spread.sigma), (3.0, 2.0));
        assert_eq!(spread.quality(3.0), 0.5);
        assert!((spread.quality(1.0) - 0.731_058_6).abs() < 1e-6);
        assert_eq!(spread.quality(1e6), 0.0);
    }

    #[test]
    fn perplexity_is_the_inverse_geometric_mean_of_the_probabilities() {
        let target = [0.5f32, 0.125].map(|p| TokenScore {
            log_prob: p.ln(),
            ..TokenScore::default()
        });
        assert!((log_perplexity(&target).exp() - 4.0).abs() < 1e-6);
    }
}
