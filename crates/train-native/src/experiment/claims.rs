//! The article's claims, each as a figure whose interval must lie above zero.

use serde::Serialize;

use crate::evaluation::{Estimate, Report};

/// The largest fall in BLEU from one point of a curve to the next that still counts as steady.
const NEGLIGIBLE_FALL: f64 = 0.25;

#[derive(Serialize)]
pub struct Claim {
    pub claim: &'static str,
    pub outcome: Outcome,
    pub evidence: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Held,
    /// The interval includes zero.
    Undecided,
    Failed,
}

impl Outcome {
    fn of(figure: Estimate) -> Self {
        if figure.low > 0.0 {
            Self::Held
        } else if figure.high < 0.0 {
            Self::Failed
        } else {
            Self::Undecided
        }
    }
}

/// Leaves out a claim about an indicator that the translator lacks.
pub fn judge(report: &Report) -> Vec<Claim> {
    let positive = |claim, what: &str, figure: Estimate| Claim {
        claim,
        outcome: Outcome::of(figure),
        evidence: format!("{what} {figure}"),
    };
    let beats = |claim, name| {
        Some(positive(
            claim,
            "lead in gain",
            report.indicator(name)?.q_hat_lead?,
        ))
    };
    let q_hat = report.indicator("qHat");
    let claims = [
        report
            .indicator("q")
            .map(|q| positive("q tracks quality", "gain", q.gain)),
        beats("q̂ beats P(Ŷ|X)", "probability"),
        beats("q̂ beats -V[P(Ŷ|X)]", "variance"),
        q_hat.map(|q_hat| steadiness(&q_hat.curve, q_hat.gain)),
        q_hat.map(|q_hat| {
            positive(
                "q̂ catches confident mistakes",
                "gain when confident",
                q_hat.confident_gain,
            )
        }),
    ];
    claims.into_iter().flatten().collect()
}

fn steadiness(curve: &[f64], gain: Estimate) -> Claim {
    let fall = curve
        .windows(2)
        .map(|pair| pair[0] - pair[1])
        .fold(0.0, f64::max);
    Claim {
        claim: "q̂'s curve rises steadily",
        outcome: if fall > NEGLIGIBLE_FALL {
            Outcome::Failed
        } else {
            Outcome::of(gain)
        },
        evidence: format!("largest fall {fall:.2}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_holds_only_beyond_doubt() {
        let estimate = |low, high| Estimate {
            value: (low + high) / 2.0,
            low,
            high,
        };
        let outcomes = [
            estimate(0.1, 2.0),
            estimate(-0.1, 2.0),
            estimate(-2.0, -0.1),
        ]
        .map(Outcome::of);
        assert_eq!(
            outcomes,
            [Outcome::Held, Outcome::Undecided, Outcome::Failed]
        );
        let steady = |curve: &[f64]| steadiness(curve, estimate(1.0, 2.0)).outcome;
        assert_eq!(steady(&[20.0, 21.0, 20.9, 24.0]), Outcome::Held);
        assert_eq!(steady(&[20.0, 21.0, 20.5, 24.0]), Outcome::Failed);
    }
}
