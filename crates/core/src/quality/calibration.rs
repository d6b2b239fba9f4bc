//! What each verdict meant on the sentences that the thresholds were chosen on.

use qhat_text::Verdict;
use serde::{Deserialize, Serialize};

use super::{Evidence, Goal, Thresholds};
use crate::{Error, Result};

/// A held-out sentence, translated whatever its q̂.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub q_hat: f32,
    pub quality: f32,
    pub evidence: Evidence,
    /// None without a reference.
    pub chrf: Option<f32>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Calibration {
    pub goal: Goal,
    pub sentences: usize,
    /// A translation whose sentence chrF is below this counts as bad.
    pub bad_chrf: f32,
    pub good: Tally,
    pub check: Tally,
    pub poor: Tally,
    /// All that the gate lets through, whatever their verdict.
    pub translated: Tally,
}

/// Some of the sentences. Without references, only their share is known.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Tally {
    pub share: f32,
    pub mean_chrf: Option<f32>,
    pub bad_share: Option<f32>,
}

impl Outcome {
    pub(super) fn is_bad(&self, bad_chrf: f32) -> bool {
        self.chrf.is_some_and(|chrf| chrf < bad_chrf)
    }

    pub(super) fn verdict_but_for_q_hat(&self, thresholds: &Thresholds) -> Verdict {
        (self.evidence.checked).max(thresholds.after_decoding(self.quality, self.evidence.is_short))
    }
}

impl Calibration {
    /// Below it, most of a translation's words are not the reference's.
    pub const BAD_CHRF: f32 = 35.0;

    /// The thresholds that meet the goal on these sentences, and what they do there.
    pub fn new(
        goal: Goal,
        outcomes: &[Outcome],
        earlier: Thresholds,
        bad_chrf: f32,
    ) -> Result<(Thresholds, Self)> {
        if outcomes.is_empty() {
            return Err(Error::UnreachableGoal("no sentence was translated".into()));
        }
        let thresholds = goal.thresholds(outcomes, earlier, bad_chrf)?;
        let by_q_hat = |it: &Outcome| thresholds.before_decoding(it.q_hat, it.evidence.is_short);
        let tally = |is_in: &dyn Fn(&Outcome) -> bool| {
            let members: Vec<_> = outcomes.iter().filter(|it| is_in(it)).collect();
            let count = members.len() as f32;
            let total_chrf: Option<f32> = members.iter().map(|it| it.chrf).sum();
            let mean_chrf = total_chrf.filter(|_| count > 0.0).map(|sum| sum / count);
            let bad = members.iter().filter(|it| it.is_bad(bad_chrf)).count();
            Tally {
                share: count / outcomes.len() as f32,
                mean_chrf,
                bad_share: mean_chrf.map(|_| bad as f32 / count),
            }
        };
        let [good, check, poor] = [Verdict::Good, Verdict::Check, Verdict::Poor].map(|verdict| {
            tally(&|it| by_q_hat(it).max(it.verdict_but_for_q_hat(&thresholds)) == verdict)
        });
        let calibration = Self {
            goal,
            sentences: outcomes.len(),
            bad_chrf,
            good,
            check,
            poor,
            translated: tally(&|it| by_q_hat(it).max(it.evidence.screened) < Verdict::Poor),
        };
        Ok((thresholds, calibration))
    }
}
