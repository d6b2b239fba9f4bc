//! One sentence on its way through the pipeline.
//!
//! A sentence too long for the model has several parts. All are assessed before any is decoded,
//! and the worst part's q̂ is the sentence's.

use std::collections::HashSet;
use std::ops::Range;

use qhat_text::{Ending, Finding, Finished, Output, Prepared, Setup, Verdict};

use super::{Decoded, Gate, Options, Sentence, Status, gate};
use crate::Model;
use crate::search::Hypothesis;

/// What a job needs next.
pub(super) enum Next {
    /// News of its other parts.
    Wait,
    /// Every part decoded.
    Decode,
    Finish(Status),
}

pub(super) struct Job {
    prepared: Prepared,
    unassessed: usize,
    q_hat: Option<f32>,
    /// What was known before decoding.
    findings: Vec<Finding>,
    /// The parts decoded so far in this attempt.
    outputs: Vec<(usize, Hypothesis, Ending)>,
    best: Option<Attempt>,
}

struct Attempt {
    finished: Finished,
    log_prob: f32,
    tokens: usize,
    decoded: Vec<Decoded>,
}

impl Attempt {
    fn faults(&self) -> (Verdict, usize) {
        (worst(&self.finished.findings), self.finished.findings.len())
    }
}

impl Job {
    pub fn new(prepared: Prepared) -> Self {
        let (unassessed, findings) = (prepared.parts().len(), prepared.findings().to_vec());
        Self {
            prepared,
            unassessed,
            q_hat: None,
            findings,
            outputs: vec![],
            best: None,
        }
    }

    pub fn parts(&self) -> &[String] {
        self.prepared.parts()
    }

    pub fn is_assessed(&self) -> bool {
        self.unassessed == 0
    }

    /// Ends a job that has no parts. It may still change, by a caller's fixed translation.
    pub fn skip_model(&mut self, source: &str, options: &Options, setup: &Setup) -> Status {
        let finished = self.prepared.finish(&[], setup);
        if options.gate == Gate::Skip
            && !options.assess_only
            && worst(&self.findings) == Verdict::Poor
        {
            Status::Withheld
        } else if finished.translation == source {
            Status::Copied
        } else if options.assess_only {
            Status::Assessed
        } else {
            self.best = Some(Attempt {
                finished,
                log_prob: 0.0,
                tokens: 0,
                decoded: vec![],
            });
            Status::Translated
        }
    }

    /// Takes one part's q̂. With the last part's, this is the gate.
    pub fn assessed(&mut self, q_hat: Option<f32>, options: &Options, model: &Model) -> Next {
        self.q_hat = self.q_hat.into_iter().chain(q_hat).reduce(f32::min);
        self.unassessed -= 1;
        if !self.is_assessed() {
            return Next::Wait;
        }
        self.findings.extend(gate::judge(
            self.prepared.parts(),
            self.q_hat,
            options.threshold,
            model,
        ));
        if options.assess_only {
            Next::Finish(Status::Assessed)
        } else if options.gate == Gate::Skip && worst(&self.findings) == Verdict::Poor {
            Next::Finish(Status::Withheld)
        } else {
            Next::Decode
        }
    }

    /// Takes one part's output. With the last part's, restores and checks the translation.
    pub fn decoded(
        &mut self,
        output: (usize, Hypothesis, Ending),
        setup: &Setup,
        model: &Model,
    ) -> Next {
        self.outputs.push(output);
        if self.outputs.len() < self.parts().len() {
            return Next::Wait;
        }
        self.outputs.sort_by_key(|&(part, ..)| part);
        let (mut texts, mut log_prob, mut tokens) = (vec![], 0.0, 0);
        let mut decoded = vec![];
        for (part, hypothesis, ending) in self.outputs.drain(..) {
            decoded.push(Decoded {
                source: model.source_tokens(&self.prepared.parts()[part]),
                output: hypothesis.tokens.clone(),
            });
            texts.push(Output {
                text: model.target_text(&hypothesis, &self.prepared.parts()[part]),
                ending,
            });
            (log_prob, tokens) = (
                log_prob + hypothesis.log_prob,
                tokens + hypothesis.tokens.len(),
            );
        }
        let attempt = Attempt {
            finished: self.prepared.finish(&texts, setup),
            log_prob,
            tokens,
            decoded,
        };
        let retry = self.prepared.retry(&attempt.finished, setup);
        match &mut self.best {
            // A probe only places markup: the words, and so their probability, are the earlier ones.
            Some(best) if self.prepared.is_probe() => best.finished = attempt.finished,
            Some(best) if best.faults() <= attempt.faults() => {}
            best => *best = Some(attempt),
        }
        match retry.filter(|retry| !retry.parts().is_empty()) {
            Some(retry) => {
                self.prepared = retry;
                Next::Decode
            }
            None => Next::Finish(Status::Translated),
        }
    }

    pub fn into_sentence(self, input: &str, span: Range<usize>, status: Status) -> Sentence {
        let decoded = self.best.as_ref().filter(|best| best.tokens > 0);
        let (log_prob, tokens) = decoded.map(|best| (best.log_prob, best.tokens)).unzip();
        let quality = decoded.map(|best| (best.log_prob / best.tokens as f32).exp().min(1.0));
        let decoded = decoded.map_or_else(Vec::new, |best| best.decoded.clone());
        let (translation, later) = self
            .best
            .map(|best| (best.finished.translation, best.finished.findings))
            .unzip();
        let mut findings: Vec<Finding> = self
            .findings
            .into_iter()
            .chain(later.into_iter().flatten())
            .collect();
        // Several parts of a long sentence may have the same fault.
        let mut seen = HashSet::new();
        findings.retain(|it| {
            seen.insert((
                it.code,
                it.span.clone(),
                it.message.clone(),
                it.verdict as u8,
            ))
        });
        Sentence {
            source: input[span.clone()].into(),
            start: span.start,
            end: span.end,
            status,
            q_hat: self.q_hat,
            verdict: worst(&findings),
            reasons: findings.into_iter().map(Into::into).collect(),
            translation,
            log_prob,
            decoded,
            tokens,
            quality,
        }
    }
}

fn worst(findings: &[Finding]) -> Verdict {
    findings
        .iter()
        .map(|finding| finding.verdict)
        .max()
        .unwrap_or(Verdict::Good)
}
