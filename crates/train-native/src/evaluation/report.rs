//! The figures of an evaluation.

use qhat_core::Model;
use qhat_core::metrics::{Bleu, Chrf};
use qhat_core::pipeline::Verdict;
use qhat_core::quality::{Spread, cross_entropy};
use serde::Serialize;

use super::gate::{GateReport, Seconds};
use super::highlights::Highlights;
use super::{Indicator, Observation};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub sentences: usize,
    pub bleu: f64,
    pub chrf: f64,
    /// In nats for a token of the references.
    pub cross_entropy: f64,
    pub perplexity: f64,
    /// The mean squared error of q̂ against q, and that of the best constant.
    pub squared_error: Option<[f64; 2]>,
    pub verdicts: Vec<VerdictRow>,
    pub gate: GateReport,
    pub indicators: Vec<Indicator>,
    pub highlights: Vec<Highlights>,
}

#[derive(Serialize)]
pub struct VerdictRow {
    pub verdict: Verdict,
    #[serde(flatten)]
    pub group: Group,
}

/// Some of the sentences.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub share: f64,
    pub mean_chrf: Option<f64>,
}

impl Group {
    pub fn of(observations: &[Observation], belongs: impl Fn(&Observation) -> bool) -> Self {
        let members = || observations.iter().filter(|it| belongs(it));
        Self {
            share: members().count() as f64 / observations.len() as f64,
            mean_chrf: mean(members().map(|it| it.chrf_score)),
        }
    }
}

impl Report {
    pub fn new(observations: &[Observation], seconds: Seconds, model: &Model) -> Self {
        let (q_hats, qs): (Vec<f32>, Vec<f32>) = observations
            .iter()
            .filter_map(|it| it.sentence.q_hat.zip(it.q))
            .unzip();
        let error = mean(
            q_hats
                .iter()
                .zip(&qs)
                .map(|(q_hat, q)| f64::from(q_hat - q).powi(2)),
        );
        let cross_entropy = cross_entropy(
            observations
                .iter()
                .flat_map(|it| &it.reference_scores)
                .flatten(),
        );
        let verdict_row = |verdict| VerdictRow {
            verdict,
            group: Group::of(observations, |it| it.sentence.verdict == verdict),
        };
        Self {
            sentences: observations.len(),
            bleu: observations.iter().map(|it| it.bleu).sum::<Bleu>().score(),
            chrf: observations.iter().map(|it| it.chrf).sum::<Chrf>().score(),
            cross_entropy,
            perplexity: cross_entropy.exp(),
            squared_error: error.map(|error| [error, f64::from(Spread::of(&qs).sigma).powi(2)]),
            verdicts: [Verdict::Good, Verdict::Check, Verdict::Poor]
                .map(verdict_row)
                .into(),
            gate: GateReport::new(observations, seconds),
            indicators: Indicator::all(observations),
            highlights: Highlights::all(observations, model),
        }
    }

    pub fn indicator(&self, name: &str) -> Option<&Indicator> {
        self.indicators.iter().find(|it| it.name == name)
    }
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
