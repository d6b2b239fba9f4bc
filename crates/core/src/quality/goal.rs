//! The rules by which thresholds are chosen on held-out sentences.

use qhat_text::Verdict;
use serde::{Deserialize, Serialize};

use super::{Outcome, Thresholds, bound};
use crate::{Error, Result, check_range};

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(tag = "rule", rename_all = "kebab-case")]
pub enum Goal {
    /// Low q̂ withholds the share `poor`, q̂ calls the share `good` good, and `quality` is low for
    /// the share `doubtful`. Of those, one that is expected to be bad is `poor`.
    Shares { poor: f32, good: f32, doubtful: f32 },
    /// At least this share is in the group.
    Coverage { of: Group, share: f32 },
    /// With this confidence, at most this share of the group is bad. The group is the largest
    /// for which that can be shown.
    BadShare {
        of: Group,
        share: f32,
        confidence: f32,
    },
}

/// The sentences that a goal is about.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Group {
    /// All that are not withheld.
    Translated,
    Good,
}

impl Goal {
    pub fn validate(&self) -> Result<()> {
        match *self {
            Self::Shares {
                poor,
                good,
                doubtful,
            } => {
                check_range("poor_share", poor, 0.0..=1.0)?;
                check_range("good_share", good, 0.0..=1.0 - poor)?;
                check_range("doubtful_share", doubtful, 0.0..=1.0)
            }
            Self::Coverage { share, .. } => check_range("the coverage", share, 0.001..=1.0),
            Self::BadShare {
                share, confidence, ..
            } => {
                check_range("the bad share", share, 0.001..=0.999)?;
                check_range("the confidence", confidence, 0.5..=0.9999)
            }
        }
    }

    /// Any threshold that the goal is not about stays as it is in `earlier`, as far as it can.
    pub(super) fn thresholds(
        self,
        outcomes: &[Outcome],
        earlier: Thresholds,
        bad_chrf: f32,
    ) -> Result<Thresholds> {
        let count = |share: f32| outcomes.len() as f32 * share;
        let admitted = |of: Group| (outcomes.iter()).filter(move |it| of.may_hold(it, &earlier));
        match self {
            Self::Shares {
                poor,
                good,
                doubtful,
            } => {
                let gated = admitted(Group::Translated).filter(|it| !it.evidence.is_short);
                let poor = with_below(count(poor), gated.map(|it| it.q_hat));
                let good = with_below(count(1.0 - good), outcomes.iter().map(|it| it.q_hat));
                let quality = with_below(count(doubtful), outcomes.iter().map(|it| it.quality));
                Ok(Thresholds {
                    poor,
                    good: good.max(poor),
                    quality,
                    poor_quality: quality.min(bad_chrf / 100.0),
                    spares_short: true,
                })
            }
            Self::Coverage { of, share } => {
                let most = admitted(of).count() as f32;
                if most < count(share) {
                    return Err(Error::UnreachableGoal(format!(
                        "the checks and the other limits leave a coverage of at most {:.3}",
                        most / count(1.0)
                    )));
                }
                let q_hats = admitted(of).map(|it| it.q_hat);
                Ok(of.limited(with_below(most - count(share), q_hats), earlier))
            }
            Self::BadShare {
                of,
                share,
                confidence,
            } => {
                let sentences = admitted(of).map(|it| (it.q_hat, it.is_bad(bad_chrf)));
                let bounds = bound::candidates(sentences.collect(), confidence.into());
                let lowest = bounds.iter().map(|&(_, bound)| bound).fold(1.0, f64::min);
                let found = bounds.iter().find(|&&(_, bound)| bound <= share.into());
                let &(threshold, _) = found.ok_or_else(|| {
                    Error::UnreachableGoal(format!(
                        "these {} sentences support no bound below {lowest:.3}; give more pairs, or allow a higher share",
                        outcomes.len()
                    ))
                })?;
                Ok(of.limited(threshold, earlier))
            }
        }
    }
}

impl Group {
    /// Whether nothing but the group's own limit can keep a sentence out.
    fn may_hold(self, outcome: &Outcome, thresholds: &Thresholds) -> bool {
        match self {
            Self::Translated => outcome.evidence.screened < Verdict::Poor,
            Self::Good => {
                outcome.q_hat >= thresholds.poor
                    && outcome.verdict_but_for_q_hat(thresholds) == Verdict::Good
            }
        }
    }

    /// Thresholds that admit to the group exactly from this q̂ on.
    fn limited(self, q_hat: f32, earlier: Thresholds) -> Thresholds {
        match self {
            Self::Translated => Thresholds {
                poor: q_hat,
                good: earlier.good.max(q_hat),
                spares_short: false,
                ..earlier
            },
            Self::Good => Thresholds {
                good: q_hat.max(earlier.poor),
                ..earlier
            },
        }
    }
}

/// The highest of the values that has at most `count` below it, or 0 when that is none.
fn with_below(count: f32, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    match (count as usize).min(values.len().saturating_sub(1)) {
        0 => 0.0,
        below => values[below],
    }
}
