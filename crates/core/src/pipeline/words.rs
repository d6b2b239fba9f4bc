//! The words of a source that a doubt is about, so that its writer can put them another way.

use std::ops::Range;

use qhat_text::{Prepared, Setup, Verdict};

use super::attempt::{self, Attempt};
use crate::Model;
use crate::quality::Forecast;

const MOST_WORDS: usize = 2;
/// In standard deviations above a corpus's mean token.
const LEAST_DIFFICULTY: f32 = 0.4;
/// In nats.
const LEAST_ENTROPY: f32 = 1.5;

pub(super) struct Word {
    /// As the model read it.
    pub text: String,
    /// Bytes in the input.
    pub span: Range<usize>,
}

/// Those that pull q̂ down most.
pub(super) fn hardest(
    prepared: &Prepared,
    forecasts: &[Forecast],
    setup: &Setup,
    model: &Model,
) -> Vec<Word> {
    worst(prepared, setup, model, |part, tokens| {
        let tokens = forecasts[part].tokens.get(tokens)?.iter();
        let weight: f32 = tokens.clone().map(|token| token.weight).sum();
        let total: f32 = tokens.map(|token| token.weight * token.difficulty).sum();
        (total > LEAST_DIFFICULTY * weight).then_some(total / weight)
    })
}

/// Those for which the decoder was most torn.
pub(super) fn least_certain(attempt: &Attempt, setup: &Setup, model: &Model) -> Vec<Word> {
    worst(&attempt.prepared, setup, model, |part, tokens| {
        let own = (attempt.traces[part].iter()).filter(|trace| tokens.contains(&trace.origin));
        let entropy = own.map(|trace| trace.entropy).reduce(f32::max);
        entropy.filter(|&entropy| entropy > LEAST_ENTROPY)
    })
}

/// The content words with the highest score, in the input's order. `score` takes the index of a
/// word's part, and its tokens there.
fn worst(
    prepared: &Prepared,
    setup: &Setup,
    model: &Model,
    score: impl Fn(usize, Range<usize>) -> Option<f32>,
) -> Vec<Word> {
    // No other word would mend a text in another language.
    if attempt::worst(prepared.findings()) == Verdict::Poor {
        return vec![];
    }
    let mut scored = vec![];
    let parts = prepared.parts().iter().zip(prepared.origins(setup));
    for (index, (part, origins)) in parts.enumerate() {
        // Tokenisers give no offsets, and a part is short.
        let token_at = |byte| model.source_tokens(str::trim_end(&part[..byte])).len() - 1;
        for origin in origins.all().iter().filter(|origin| origin.is_content) {
            let tokens = token_at(origin.shown.start)..token_at(origin.shown.end);
            let word = || Word {
                text: part[origin.shown.clone()].into(),
                span: origin.span.clone(),
            };
            scored.extend(score(index, tokens).map(|score| (score, word())));
        }
    }
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    scored.truncate(MOST_WORDS);
    scored.sort_by_key(|(_, word)| word.span.start);
    scored.into_iter().map(|(_, word)| word).collect()
}
