//! A sentence on its way through the model.

use std::ops::Range;

use crate::attempt::Attempt;
use crate::draft::Draft;
use crate::flat::splice;
use crate::segment::Segment;
use crate::{Finding, Origins, Setup, Verdict};

/// How the model's unknown token appears in decoded text.
pub const UNKNOWN: char = '\u{FFFD}';

/// What the model wrote for one part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub text: String,
    pub ending: Ending,
}

/// Why decoding stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Complete,
    LengthCap,
    Loop,
}

/// A sentence's translation, in the input's format.
#[derive(Clone, Debug)]
pub struct Finished {
    pub translation: String,
    /// What decoding brought to light.
    pub findings: Vec<Finding>,
    drafts: Vec<Draft>,
}

/// What to ask the model for one sentence, and how to read its answers.
#[derive(Clone, Debug)]
pub struct Prepared {
    source: String,
    /// For the sentence itself, and then for each attribute of a tag inside it.
    attempts: Vec<Attempt>,
    parts: Vec<String>,
    findings: Vec<Finding>,
}

impl Prepared {
    pub(crate) fn new(
        source: &str,
        segments: impl Iterator<Item = Segment>,
        setup: &Setup,
    ) -> Self {
        Self::asking(
            source,
            segments
                .map(|segment| Attempt::first(segment, setup))
                .collect(),
        )
    }

    fn asking(source: &str, attempts: Vec<Attempt>) -> Self {
        let questions = attempts.iter().flat_map(|attempt| &attempt.questions);
        let mut findings = attempts[0].segment.findings.clone();
        // A bad attribute is no reason to withhold the sentence around it.
        let inner = attempts[1..]
            .iter()
            .flat_map(|attempt| attempt.segment.findings.clone());
        findings.extend(inner.map(|finding| Finding {
            verdict: Verdict::Check,
            ..finding
        }));
        Self {
            source: source.to_owned(),
            parts: questions.map(|question| question.text.clone()).collect(),
            findings,
            attempts,
        }
    }

    /// What the model reads. There are none when there is nothing to translate.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// For each part, where its words are in the input.
    pub fn origins(&self, setup: &Setup) -> Vec<Origins> {
        let [language, _] = setup.languages();
        let questions = self.attempts.iter().flat_map(|attempt| &attempt.questions);
        questions
            .map(|question| Origins::new(question, language))
            .collect()
    }

    /// What is known before decoding. A poor finding is a reason to withhold the sentence.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether the parts only serve to place markup, so that the words, and with them their
    /// probability, remain those of an earlier attempt.
    pub fn is_probe(&self) -> bool {
        !self.attempts.iter().any(Attempt::translates)
    }

    /// Restores and checks `outputs`, one for each part.
    pub fn finish(&self, mut outputs: &[Output], setup: &Setup) -> Finished {
        let mut answer = |attempt: &Attempt| {
            let own = outputs.split_off(..attempt.questions.len().min(outputs.len()));
            attempt.answered(own.unwrap_or_default(), setup)
        };
        let drafts: Vec<Draft> = self.attempts.iter().map(&mut answer).collect();
        let segments = || {
            self.attempts
                .iter()
                .map(|attempt| &*attempt.segment)
                .zip(&drafts)
        };

        let sentence = &self.attempts[0].segment;
        let written = |span: &Range<usize>| {
            &self.source[span.start - sentence.span.start..span.end - sentence.span.start]
        };
        let attributes: Vec<_> = segments()
            .skip(1)
            .map(|(segment, draft)| {
                (
                    segment.span.clone(),
                    draft.text(segment, &|span| written(&span).to_owned()),
                )
            })
            .collect();
        let copy = |span: Range<usize>| {
            let inside = attributes
                [attributes.partition_point(|(value, _)| value.start < span.start)..]
                .iter();
            let edits = inside
                .take_while(|(value, _)| value.end <= span.end)
                .map(|(value, text)| (value.clone(), text.as_str()));
            splice(written(&span), span.start, edits)
        };
        Finished {
            translation: drafts[0].text(sentence, &copy),
            findings: segments()
                .flat_map(|(segment, draft)| draft.findings(segment))
                .collect(),
            drafts,
        }
    }

    /// Another attempt that is worth decoding. It never finishes worse than `finished`.
    pub fn retry(&self, finished: &Finished, setup: &Setup) -> Option<Prepared> {
        if finished.findings.is_empty() {
            return None;
        }
        let attempts = self
            .attempts
            .iter()
            .zip(&finished.drafts)
            .map(|(attempt, draft)| attempt.next(draft, setup));
        Some(Self::asking(&self.source, attempts.collect())).filter(|retry| !retry.parts.is_empty())
    }
}
