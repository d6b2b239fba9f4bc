//! Traces each token of a target back to the source token that it was written for.

use std::ops::Range;

use crate::Model;
use crate::translators::TokenScore;

/// One token of a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// -ln of its probability.
    pub surprise: f32,
    /// Of the distribution that it was drawn from.
    pub entropy: f32,
    /// Its source token.
    pub origin: usize,
}

impl Trace {
    pub const COSTS: usize = 3;

    /// What a predictor learns of it: its surprise, whose mean over a target is ln ppl, and two
    /// measures with less noise: the entropy, and the chance that another token is drawn.
    pub fn costs(&self) -> [f32; Self::COSTS] {
        [self.surprise, self.entropy, 1.0 - (-self.surprise).exp()]
    }
}

impl Model {
    /// Where the text is among this many source tokens: after the task and before the end token.
    pub fn text_tokens(&self, length: usize) -> Range<usize> {
        self.prefix.len()..length - 1
    }

    /// Decoders rest their attention on the task and the end token, so only the text counts.
    pub fn traces(&self, source: &[u32], scores: &[TokenScore]) -> Vec<Trace> {
        let text = self.text_tokens(source.len());
        let trace = |score: &TokenScore| Trace {
            surprise: -score.log_prob,
            entropy: score.entropy,
            origin: (text.clone())
                .max_by(|&left, &right| score.attention[left].total_cmp(&score.attention[right]))
                .unwrap_or(text.end),
        };
        scores.iter().map(trace).collect()
    }
}
