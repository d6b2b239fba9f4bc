//! How well each indicator ranks the translations, with bootstrap intervals.

use std::fmt;

use fastrand::Rng;
use qhat_core::metrics::{calibration_curve, gain, spearman};
use rayon::prelude::*;
use serde::Serialize;

use super::Observation;

pub const RESAMPLES: u64 = 1000;

type Value = fn(&Observation) -> Option<f32>;

const Q_HAT: Value = |it| it.sentence.q_hat;
const PROBABILITY: Value = |it| it.sentence.log_prob;

/// Each with its name and label. Higher means better.
const INDICATORS: [(&str, &str, Value); 8] = [
    ("q", "true q", |it| it.q),
    ("qHat", "q̂", Q_HAT),
    ("probability", "P(Ŷ|X)", PROBABILITY),
    ("meanLogProb", "ln P(Ŷ|X) / |Ŷ|", |it| {
        Some(it.sentence.log_prob? / it.sentence.tokens? as f32)
    }),
    ("shortest", "shortest first", |it| {
        Some(-(it.sentence.source.chars().count() as f32))
    }),
    ("random", "random", |it| {
        let mix = |seed: u64, byte: u8| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
        Some(Rng::with_seed(it.sentence.source.bytes().fold(0, mix)).f32())
    }),
    ("quality", "quality", |it| it.sentence.quality),
    ("variance", "-V[P(Ŷ|X)]", |it| Some(-it.log_variance?)),
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Indicator {
    pub name: &'static str,
    pub label: &'static str,
    pub gain: Estimate,
    pub rho: Estimate,
    /// The gain within the most confident half by P(Ŷ|X).
    pub confident_gain: Estimate,
    /// q̂'s gain less this one's, on the same resamples.
    pub q_hat_lead: Option<Estimate>,
    pub curve: Vec<f64>,
}

impl Indicator {
    /// Those that apply to this model.
    pub fn all(observations: &[Observation]) -> Vec<Self> {
        // The first sample is the set itself. Every indicator meets the same resamples.
        let sample = |seed| -> Vec<&Observation> {
            let mut rng = Rng::with_seed(seed);
            let pick = |own| {
                if seed == 0 {
                    own
                } else {
                    &observations[rng.usize(..observations.len())]
                }
            };
            observations.iter().map(pick).collect()
        };
        let measure = |seed| {
            let all = sample(seed);
            let mut confident = all.clone();
            confident.sort_by(|left, right| {
                rank(left, PROBABILITY).total_cmp(&rank(right, PROBABILITY))
            });
            let chrf: Vec<f64> = all.iter().map(|it| it.chrf_score).collect();
            INDICATORS.map(|(.., value)| {
                [
                    gain(&curve(&all, value)),
                    spearman(&ranks(&all, value), &chrf),
                    gain(&curve(&confident[all.len() / 2..], value)),
                ]
            })
        };
        let figures: Vec<_> = (0..=RESAMPLES).into_par_iter().map(measure).collect();

        let applies = |value: Value| observations.iter().any(|it| value(it).is_some());
        let q_hat = INDICATORS
            .iter()
            .position(|(name, ..)| *name == "qHat")
            .filter(|_| applies(Q_HAT));
        let indicators = INDICATORS
            .into_iter()
            .enumerate()
            .filter(|(_, (.., value))| applies(*value));
        let indicator = |(at, (name, label, value)): (usize, _)| {
            let [gain, rho, confident_gain] = [0, 1, 2]
                .map(|figure| Estimate::new(figures.iter().map(|sample| sample[at][figure])));
            let lead = |q_hat: usize| {
                Estimate::new(
                    figures
                        .iter()
                        .map(|sample| sample[q_hat][0] - sample[at][0]),
                )
            };
            Self {
                name,
                label,
                gain,
                rho,
                confident_gain,
                q_hat_lead: q_hat.map(lead),
                curve: curve(&sample(0), value),
            }
        };
        indicators.map(indicator).collect()
    }
}

/// A sentence that has no value, such as one with nothing to translate, ranks lowest.
fn rank(observation: &Observation, value: Value) -> f64 {
    value(observation).map_or(f64::MIN, f64::from)
}

fn ranks(sample: &[&Observation], value: Value) -> Vec<f64> {
    sample.iter().map(|it| rank(it, value)).collect()
}

fn curve(sample: &[&Observation], value: Value) -> Vec<f64> {
    let bleu: Vec<_> = sample.iter().map(|it| it.bleu).collect();
    calibration_curve(&ranks(sample, value), &bleu)
}

/// A figure with its 95% bootstrap interval.
#[derive(Clone, Copy, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// From the figure itself, and then its value on each resample.
    pub fn new(figures: impl Iterator<Item = f64>) -> Self {
        let mut figures: Vec<f64> = figures.collect();
        let (value, resampled) = figures.split_first_mut().expect("there is a figure");
        resampled.sort_by(f64::total_cmp);
        let tail = resampled.len() / 40;
        Self {
            value: *value,
            low: resampled[tail],
            high: resampled[resampled.len() - 1 - tail],
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{:.2} ({:.2} to {:.2})",
            self.value, self.low, self.high
        )
    }
}
