//! One whole translation of a sentence, and how far the decoder's own signs let it be trusted.

use qhat_text::{Ending, Finding, Finished, Output, Prepared, Setup, Verdict};

use super::Decoded;
use crate::Model;
use crate::quality::{Signals, Trace};
use crate::search::Hypothesis;

pub(super) struct Attempt {
    /// What the model was asked.
    pub prepared: Prepared,
    pub finished: Finished,
    /// For each part.
    pub traces: Vec<Vec<Trace>>,
    pub log_prob: f32,
    pub decoded: Vec<Decoded>,
}

impl Attempt {
    /// Restores and checks the outputs, one for each part.
    pub fn new(
        prepared: &Prepared,
        outputs: impl IntoIterator<Item = (Hypothesis, Ending)>,
        setup: &Setup,
        model: &Model,
    ) -> Self {
        let (mut texts, mut traces, mut log_prob, mut decoded) = (vec![], vec![], 0.0, vec![]);
        for (part, (hypothesis, ending)) in prepared.parts().iter().zip(outputs) {
            let (source, text) = (
                model.source_tokens(part),
                model.target_text(&hypothesis, part),
            );
            texts.push(Output { text, ending });
            traces.push(model.traces(&source, &hypothesis.scores));
            log_prob += hypothesis.log_prob;
            let output = hypothesis.tokens;
            decoded.push(Decoded { source, output });
        }
        Self {
            prepared: prepared.clone(),
            finished: prepared.finish(&texts, setup),
            traces,
            log_prob,
            decoded,
        }
    }

    /// Lower is better.
    pub fn faults(&self) -> (Verdict, usize) {
        (worst(&self.finished.findings), self.finished.findings.len())
    }

    /// |Ŷ|
    pub fn tokens(&self) -> usize {
        self.traces.iter().map(Vec::len).sum()
    }

    pub fn signals(&self, q_hat: f32, checks: Verdict, model: &Model) -> Signals {
        let texts = self
            .decoded
            .iter()
            .map(|part| model.text_tokens(part.source.len()).len());
        Signals::new(q_hat, &self.traces.concat(), texts.sum(), checks)
    }

    /// The geometric mean of the tokens' probabilities.
    pub fn confidence(&self) -> f32 {
        (self.log_prob / self.tokens() as f32).exp().min(1.0)
    }
}

pub(super) fn worst(findings: &[Finding]) -> Verdict {
    let verdicts = findings.iter().map(|finding| finding.verdict);
    verdicts.max().unwrap_or(Verdict::Good)
}
