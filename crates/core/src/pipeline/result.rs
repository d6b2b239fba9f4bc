//! The one shape of a result, in Rust, in JSON and in JavaScript.

use qhat_text::{Finding, Verdict};
use serde::Serialize;

use crate::quality::Evidence;

pub type RequestId = u32;

/// A request's sentences come in the order of its text, and then it is done.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    Sentence { id: RequestId, sentence: Sentence },
    Done { id: RequestId, result: Translation },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Translation {
    /// In the input's layout. A sentence that was not decoded stays as it was written.
    pub text: String,
    /// The worst of the sentences'; `good` when there are none.
    pub verdict: Verdict,
    pub sentences: Vec<Sentence>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sentence {
    pub source: String,
    /// Where it lies in the input.
    pub start: usize,
    pub end: usize,
    pub status: Status,
    /// From 0 to 1, before decoding; none when no predictor ran.
    pub q_hat: Option<f32>,
    pub verdict: Verdict,
    pub reasons: Vec<Reason>,
    pub translation: Option<String>,
    /// ln P(Ŷ|X)
    pub log_prob: Option<f32>,
    /// The tokens behind `log_prob`, for each part that the model read.
    #[serde(skip)]
    pub decoded: Vec<Decoded>,
    /// |Ŷ|, with the end token.
    pub tokens: Option<usize>,
    /// From 0 to 1, the estimate after decoding.
    pub quality: Option<f32>,
    /// For calibration; none unless a predictor and the decoder both ran.
    #[serde(skip)]
    pub evidence: Option<Evidence>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Translated,
    Withheld,
    /// There was nothing to translate.
    Copied,
    Assessed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decoded {
    pub source: Vec<u32>,
    pub output: Vec<u32>,
}

/// Why a verdict is not `good`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    pub code: &'static str,
    pub message: String,
    /// The words of the input that it is about, if it is not about all of the sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<usize>,
}

impl From<Finding> for Reason {
    fn from(
        Finding {
            code,
            message,
            span,
            ..
        }: Finding,
    ) -> Self {
        let (start, end) = span.map(|span| (span.start, span.end)).unzip();
        Self {
            code,
            message,
            start,
            end,
        }
    }
}
