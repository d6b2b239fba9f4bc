//! A Bayesian translator's doubt: how much P(Ŷ|X) varies between draws of its weights.

use crate::pipeline::Decoded;
use crate::translators::{TokenScore, score};
use crate::{Model, Result};

/// ln V[P(Ŷ|X)] over `passes` draws. None if the translator is not Bayesian, or decoded nothing.
pub async fn log_variance(
    model: &Model,
    parts: &[Decoded],
    passes: usize,
    seed: u64,
) -> Result<Option<f32>> {
    let draws = model
        .encoder
        .sample(seed)
        .zip(model.decoder()?.sample(seed));
    let Some((encoder, decoder)) = draws.filter(|_| !parts.is_empty()) else {
        return Ok(None);
    };
    // Each row of a batch has masks of its own, so one batch makes all the passes.
    let rows = (0..passes).flat_map(|_| parts);
    let (sources, targets): (Vec<&[u32]>, Vec<&[u32]>) =
        rows.map(|part| (&*part.source, &*part.output)).unzip();
    let scores = score(&*decoder, &encoder.encode(&sources), &targets).await?;
    let log_prob = |pass: &[Vec<TokenScore>]| {
        pass.iter()
            .flatten()
            .map(|token| f64::from(token.log_prob))
            .sum()
    };
    Ok(Some(
        of_log_probs(&scores.chunks(parts.len()).map(log_prob).collect::<Vec<_>>()) as f32,
    ))
}

/// The probabilities themselves would underflow, so they are taken as shares of the highest.
fn of_log_probs(log_probs: &[f64]) -> f64 {
    let (count, highest) = (
        log_probs.len() as f64,
        log_probs.iter().copied().fold(f64::MIN, f64::max),
    );
    let shares = || log_probs.iter().map(|log_prob| (log_prob - highest).exp());
    let mean = shares().sum::<f64>() / count;
    let variance = shares().map(|share| (share - mean).powi(2)).sum::<f64>() / count;
    2.0 * highest + variance.max(f64::MIN_POSITIVE).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variance_of_tiny_probabilities_does_not_underflow() {
        let log_probs = [0.1f64, 0.5].map(f64::ln);
        assert!((of_log_probs(&log_probs).exp() - 0.04).abs() < 1e-12);
        let tiny = of_log_probs(&log_probs.map(|log_prob| log_prob - 900.0));
        assert!((tiny - (0.04f64.ln() - 1800.0)).abs() < 1e-9);
    }
}
