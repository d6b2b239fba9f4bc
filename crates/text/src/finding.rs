//! Reasons to trust a translation less.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// How far a translation can be trusted, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Good,
    Check,
    Poor,
}

/// Something wrong with a sentence or its translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Stable, lower-case and hyphenated.
    pub code: &'static str,
    pub message: String,
    /// Bytes in the input.
    pub span: Option<Range<usize>>,
    /// The best verdict that the sentence can still have.
    pub verdict: Verdict,
}

impl Finding {
    pub(crate) fn new(
        code: &'static str,
        verdict: Verdict,
        message: impl Into<String>,
        span: Range<usize>,
    ) -> Self {
        Self {
            code,
            message: message.into(),
            span: Some(span),
            verdict,
        }
    }

    /// Whether `other` is about some of the same words.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        let spans = self.span.as_ref().zip(other.span.as_ref());
        spans.is_some_and(|(own, other)| own.start <= other.start && other.end <= own.end)
    }
}

/// Lower is better: the worst verdict, and then how many there are.
pub(crate) fn severity(findings: &[Finding]) -> (Option<Verdict>, usize) {
    (
        findings.iter().map(|finding| finding.verdict).max(),
        findings.len(),
    )
}

/// The user's words for a message: on one line, and not too many.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text
        .chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    format!(
        "“{shown}{}”",
        if text.chars().nth(LONGEST).is_some() {
            "…"
        } else {
            ""
        }
    )
}
