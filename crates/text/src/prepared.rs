//! A sentence on its way through the model.

use crate::{Finding, Setup};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    pub translation: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub struct Prepared {
    source: String,
    parts: Vec<String>,
}

impl Prepared {
    pub(crate) fn new(source: &str) -> Self {
        let words = source
            .chars()
            .any(char::is_alphabetic)
            .then(|| source.split_whitespace().collect::<Vec<_>>().join(" "));
        Self {
            source: source.to_owned(),
            parts: words.into_iter().collect(),
        }
    }

    /// What the model reads. There are none when there is nothing to translate.
    pub fn parts(&self) -> &[String] {
        &self.parts
    }

    /// What is known before decoding.
    pub fn findings(&self) -> &[Finding] {
        &[]
    }

    pub fn finish(&self, outputs: &[Output], _setup: &Setup) -> Finished {
        let translation = outputs
            .first()
            .map_or(&self.source, |output| &output.text)
            .clone();
        Finished {
            translation,
            findings: Vec::new(),
        }
    }

    /// Another attempt that is worth decoding.
    pub fn retry(&self, _finished: &Finished, _setup: &Setup) -> Option<Prepared> {
        None
    }
}
