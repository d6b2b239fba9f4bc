//! The figures of an evaluation.

use fastrand::Rng;
use qhat_core::metrics::{Bleu, Chrf, calibration_curve, gain, spearman};
use qhat_core::pipeline::Verdict;
use qhat_core::quality::Spread;
use rayon::prelude::*;
use serde::Serialize;

use super::observe::Observation;

const RESAMPLES: u64 = 1000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub sentences: usize,
    pub bleu: f64,
    pub chrf: f64,
    /// The mean squared error of q̂ against q, and that of the best constant.
    pub squared_error: Option<[f64; 2]>,
    pub verdicts: Vec<VerdictRow>,
    pub indicators: Vec<Indicator>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VerdictRow {
    pub verdict: Verdict,
    pub share: f64,
    pub mean_chrf: Option<f64>,
}

#[derive(Serialize)]
pub struct Indicator {
    pub name: &'static str,
    pub label: &'static str,
    pub gain: Estimate,
    pub rho: Estimate,
    pub curve: Vec<f64>,
}

/// A figure with its 95% bootstrap interval.
#[derive(Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Report {
    /// `q` is the predictor's own definition of it, if the bundle has a predictor.
    pub fn new(observations: &[Observation], q: Option<Spread>) -> Self {
        let bleu: Vec<Bleu> = observations.iter().map(|it| it.bleu).collect();
        let chrf: Vec<f64> = observations.iter().map(|it| it.chrf.score()).collect();
        let true_q = |it: &Observation| {
            Some(
                q.unwrap_or(Spread {
                    mu: 0.0,
                    sigma: 1.0,
                })
                .quality(it.log_perplexity?),
            )
        };
        // A sentence that has no value, such as one with nothing to translate, ranks lowest.
        let column = |value: &dyn Fn(&Observation) -> Option<f32>| -> Vec<f64> {
            observations
                .iter()
                .map(|it| value(it).map_or(f64::MIN, f64::from))
                .collect()
        };
        let mut rng = Rng::with_seed(0);
        let mut columns = vec![
            ("q", "true q", column(&true_q)),
            ("qHat", "q̂", column(&|it| it.sentence.q_hat)),
            ("probability", "P(Ŷ|X)", column(&|it| it.sentence.log_prob)),
            (
                "meanLogProb",
                "ln P(Ŷ|X) / |Ŷ|",
                column(&|it| Some(it.sentence.log_prob? / it.sentence.tokens? as f32)),
            ),
            (
                "shortest",
                "shortest first",
                column(&|it| Some(-(it.sentence.source.chars().count() as f32))),
            ),
            (
                "random",
                "random",
                observations.iter().map(|_| rng.f64()).collect(),
            ),
        ];
        columns.retain(|(name, ..)| q.is_some() || *name != "qHat");

        let (q_hats, qs): (Vec<f32>, Vec<f32>) = observations
            .iter()
            .filter_map(|it| it.sentence.q_hat.zip(true_q(it)))
            .unzip();
        let error = mean(
            q_hats
                .iter()
                .zip(&qs)
                .map(|(q_hat, q)| f64::from(q_hat - q).powi(2)),
        );
        let verdict_row = |verdict| {
            let scores = || {
                observations
                    .iter()
                    .zip(&chrf)
                    .filter(move |(it, _)| it.sentence.verdict == verdict)
            };
            VerdictRow {
                verdict,
                share: scores().count() as f64 / chrf.len() as f64,
                mean_chrf: mean(scores().map(|(_, &chrf)| chrf)),
            }
        };
        Self {
            sentences: observations.len(),
            bleu: bleu.iter().copied().sum::<Bleu>().score(),
            chrf: observations.iter().map(|it| it.chrf).sum::<Chrf>().score(),
            squared_error: error.map(|error| [error, f64::from(Spread::of(&qs).sigma).powi(2)]),
            verdicts: [Verdict::Good, Verdict::Check, Verdict::Poor]
                .map(verdict_row)
                .into(),
            indicators: columns
                .iter()
                .map(|(name, label, values)| Indicator::new(name, label, values, &bleu, &chrf))
                .collect(),
        }
    }
}

impl Indicator {
    fn new(
        name: &'static str,
        label: &'static str,
        values: &[f64],
        bleu: &[Bleu],
        chrf: &[f64],
    ) -> Self {
        // Every indicator meets the same resamples, because they depend on the seed alone.
        let resample = |seed| {
            let mut rng = Rng::with_seed(seed);
            let picks = (0..values.len()).map(|_| rng.usize(..values.len()));
            let (values, bleu, chrf): (Vec<_>, Vec<_>, Vec<_>) =
                picks.map(|at| (values[at], bleu[at], chrf[at])).collect();
            (
                gain(&calibration_curve(&values, &bleu)),
                spearman(&values, &chrf),
            )
        };
        let (gains, rhos) = (0..RESAMPLES).into_par_iter().map(resample).unzip();
        let curve = calibration_curve(values, bleu);
        Self {
            name,
            label,
            gain: Estimate::new(gain(&curve), gains),
            rho: Estimate::new(spearman(values, chrf), rhos),
            curve,
        }
    }
}

impl Estimate {
    fn new(value: f64, mut resampled: Vec<f64>) -> Self {
        resampled.sort_by(f64::total_cmp);
        let tail = resampled.len() / 40;
        Self {
            value,
            low: resampled[tail],
            high: resampled[resampled.len() - 1 - tail],
        }
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
