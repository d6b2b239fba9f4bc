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
