//! From q̂ and `quality` to a verdict.

use qhat_text::Verdict;
use serde::{Deserialize, Serialize};

use super::Signals;
use crate::{Result, check_range};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
pub struct Thresholds {
    /// Below this q̂, a sentence is `poor`.
    pub poor: f32,
    /// From this q̂ on, it is `good`.
    pub good: f32,
    /// Below this `quality`, it is `check` at best.
    #[serde(default)]
    pub quality: f32,
    /// Below this `quality`, it is `poor`.
    #[serde(default)]
    pub poor_quality: f32,
    /// Whether neither limit makes a short text `poor`.
    #[serde(default = "yes")]
    pub spares_short: bool,
}

fn yes() -> bool {
    true
}

/// All that a decoded sentence's verdict rests on, so that other thresholds can be tried on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    pub is_short: bool,
    /// What the checks said before decoding.
    pub screened: Verdict,
    /// What they said in the end.
    pub checked: Verdict,
    pub signals: Signals,
}

impl Thresholds {
    /// Under which every sentence is `good`.
    pub const OPEN: Self = Self {
        poor: 0.0,
        good: 0.0,
        quality: 0.0,
        poor_quality: 0.0,
        spares_short: true,
    };

    /// In a short text, such as a label or a greeting, q is low whenever the reference opens with
    /// a synonym. That is no reason to withhold it.
    pub fn is_short(parts: &[String]) -> bool {
        parts.iter().map(|part| part.chars().count()).sum::<usize>() < 24
    }

    /// What q̂ alone says.
    pub fn before_decoding(&self, q_hat: f32, is_short: bool) -> Verdict {
        if q_hat < self.poor && !(is_short && self.spares_short) {
            Verdict::Poor
        } else if q_hat < self.good {
            Verdict::Check
        } else {
            Verdict::Good
        }
    }

    /// What `quality` alone says.
    pub fn after_decoding(&self, quality: f32, is_short: bool) -> Verdict {
        if quality < self.poor_quality && !(is_short && self.spares_short) {
            Verdict::Poor
        } else if quality < self.quality {
            Verdict::Check
        } else {
            Verdict::Good
        }
    }

    pub(super) fn validate(&self) -> Result<()> {
        check_range("thresholds.poor", self.poor, 0.0..=1.0)?;
        check_range("thresholds.good", self.good, 0.0..=1.0)?;
        check_range("thresholds.poor_quality", self.poor_quality, 0.0..=1.0)?;
        check_range("thresholds.quality", self.quality, 0.0..=1.0)
    }
}
