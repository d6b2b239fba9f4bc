//! One sentence on its way through the pipeline.
//!
//! A sentence too long for the model has several parts. All are assessed before any is decoded.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use qhat_text::{Ending, Finding, Prepared, Verdict};

use super::attempt::{Attempt, worst};
use super::{Gate, Options, Sentence, Status, gate};
use crate::Model;
use crate::quality::{Evidence, Forecast, Thresholds};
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
    is_short: bool,
    is_assessed: bool,
    /// Of the parts assessed so far.
    forecasts: BTreeMap<usize, Option<Forecast>>,
    q_hat: Option<f32>,
    /// What the checks found before decoding.
    screened: Vec<Finding>,
    /// What q̂ says.
    doubts: Vec<Finding>,
    /// The parts decoded so far in this attempt.
    outputs: BTreeMap<usize, (Hypothesis, Ending)>,
    best: Option<Attempt>,
}

impl Job {
    pub fn new(prepared: Prepared) -> Self {
        Self {
            is_short: Thresholds::is_short(prepared.parts()),
            is_assessed: false,
            forecasts: BTreeMap::new(),
            q_hat: None,
            screened: prepared.findings().to_vec(),
            doubts: vec![],
            outputs: BTreeMap::new(),
            best: None,
            prepared,
        }
    }

    pub fn parts(&self) -> &[String] {
        self.prepared.parts()
    }

    pub fn is_assessed(&self) -> bool {
        self.is_assessed
    }

    /// Ends a job that has no parts. It may still change, by a caller's fixed translation.
    pub fn skip_model(&mut self, source: &str, options: &Options, model: &Model) -> Status {
        let attempt = Attempt::new(&self.prepared, [], &model.setup(&options.terms), model);
        if !options.assess_only && self.is_withheld(options) {
            Status::Withheld
        } else if attempt.finished.translation == source {
            Status::Copied
        } else if options.assess_only {
            Status::Assessed
        } else {
            self.best = Some(attempt);
            Status::Translated
        }
    }

    /// Takes one part's forecast. With the last part's, this is the gate.
    pub fn assessed(
        &mut self,
        (part, forecast): (usize, Option<Forecast>),
        options: &Options,
        model: &Model,
    ) -> Next {
        self.forecasts.insert(part, forecast);
        self.is_assessed = self.forecasts.len() == self.parts().len();
        if !self.is_assessed {
            return Next::Wait;
        }
        let forecasts = std::mem::take(&mut self.forecasts).into_values();
        let forecasts: Vec<_> = forecasts.flatten().collect();
        self.q_hat = Forecast::of_parts(&forecasts);
        self.doubts = gate::before_decoding(&self.prepared, &forecasts, options, model);
        if options.assess_only {
            Next::Finish(Status::Assessed)
        } else if self.is_withheld(options) {
            Next::Finish(Status::Withheld)
        } else {
            Next::Decode
        }
    }

    fn is_withheld(&self, options: &Options) -> bool {
        let verdict = worst(&self.screened).max(worst(&self.doubts));
        options.gate == Gate::Skip && verdict == Verdict::Poor
    }

    /// Takes one part's output. With the last part's, restores and checks the translation.
    pub fn decoded(
        &mut self,
        (part, output): (usize, (Hypothesis, Ending)),
        options: &Options,
        model: &Model,
    ) -> Next {
        self.outputs.insert(part, output);
        if self.outputs.len() < self.parts().len() {
            return Next::Wait;
        }
        let setup = model.setup(&options.terms);
        let outputs = std::mem::take(&mut self.outputs).into_values();
        let attempt = Attempt::new(&self.prepared, outputs, &setup, model);
        let retry = self.prepared.retry(&attempt.finished, &setup);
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

    pub fn into_sentence(
        self,
        (input, span): (&str, Range<usize>),
        status: Status,
        options: &Options,
        model: &Model,
    ) -> Sentence {
        let decoded = self.best.as_ref().filter(|best| best.tokens() > 0);
        let evidence = decoded.zip(self.q_hat).map(|(best, q_hat)| {
            let screened = worst(&self.screened);
            let checked = screened.max(worst(&best.finished.findings));
            Evidence {
                is_short: self.is_short,
                screened,
                checked,
                signals: best.signals(q_hat, checked, model),
            }
        });
        let combiner = model.predictor.as_ref().and_then(|it| it.record.combiner);
        let combined = combiner.zip(evidence);
        let quality = (combined.map(|(combiner, evidence)| combiner.quality(&evidence.signals)))
            .or(decoded.map(Attempt::confidence));
        let unsure = decoded.zip(quality).map(|(best, quality)| {
            gate::after_decoding(best, quality, self.is_short, &self.doubts, options, model)
        });

        let checks = self.best.iter().map(|best| &best.finished.findings);
        let stages = [&self.screened, &self.doubts].into_iter().chain(checks);
        let findings = distinct(stages.chain(&unsure).flatten());
        Sentence {
            source: input[span.clone()].into(),
            start: span.start,
            end: span.end,
            status,
            q_hat: self.q_hat,
            verdict: worst(&findings),
            reasons: findings.into_iter().map(Into::into).collect(),
            log_prob: decoded.map(|best| best.log_prob),
            decoded: decoded.map_or_else(Vec::new, |best| best.decoded.clone()),
            tokens: decoded.map(Attempt::tokens),
            translation: self.best.map(|best| best.finished.translation),
            quality,
            evidence,
        }
    }
}

/// Several parts of a long sentence may have the same fault.
fn distinct<'a>(findings: impl Iterator<Item = &'a Finding>) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let is_new = |it: &&'a Finding| seen.insert((it.code, &it.span, &it.message, it.verdict));
    findings.filter(is_new).cloned().collect()
}
