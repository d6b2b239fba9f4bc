//! What the gate withholds under default settings, and the decoding that this saves.

use serde::Serialize;

use super::Observation;
use super::report::Group;

/// For the whole set.
#[derive(Clone, Copy)]
pub struct Seconds {
    pub translating: f64,
    pub assessing: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GateReport {
    pub withheld: Group,
    /// Those of them whose q̂ is low, and all the other sentences.
    pub low_q_hat: Group,
    pub other: Group,
    /// The time to translate every sentence, less the time to assess it.
    pub decoding_seconds: f64,
    /// The withheld sentences' share of the output tokens, and so of the decoding.
    pub saved_share: f64,
    pub saved_seconds: f64,
}

impl GateReport {
    pub fn new(observations: &[Observation], seconds: Seconds) -> Self {
        let has_low_q_hat = |it: &Observation| {
            it.withheld
                && it
                    .sentence
                    .reasons
                    .iter()
                    .any(|reason| reason.code == "low-qhat")
        };
        let tokens = |counts: fn(&Observation) -> bool| -> usize {
            observations
                .iter()
                .filter(|it| counts(it))
                .filter_map(|it| it.sentence.tokens)
                .sum()
        };
        let saved_share = tokens(|it| it.withheld) as f64 / tokens(|_| true).max(1) as f64;
        let decoding_seconds = (seconds.translating - seconds.assessing).max(0.0);
        Self {
            withheld: Group::of(observations, |it| it.withheld),
            low_q_hat: Group::of(observations, has_low_q_hat),
            other: Group::of(observations, |it| !has_low_q_hat(it)),
            decoding_seconds,
            saved_share,
            saved_seconds: saved_share * decoding_seconds,
        }
    }
}
