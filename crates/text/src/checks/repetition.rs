//! Finds words that the model repeats more often than the source does, and drops the surplus.

use crate::token::{Token, span_of};
use crate::{Ending, Finding, Verdict};

const LONGEST_PHRASE: usize = 40;

/// A phrase of `period` tokens that stands `times` times in a row from `start`.
#[derive(Clone, Copy, Default)]
struct Repeat {
    start: usize,
    period: usize,
    times: usize,
    length: usize,
}

/// The longest repetition that prose would not have: a word three times, or a phrase twice.
fn longest(tokens: &[Token]) -> Option<Repeat> {
    let mut longest: Option<Repeat> = None;
    for period in 2..=LONGEST_PHRASE.min(tokens.len() / 2 + 1) {
        let mut run = 0;
        for end in period..tokens.len() {
            let (earlier, token) = (&tokens[end - period], &tokens[end]);
            run = if !token.kept && earlier.text.eq_ignore_ascii_case(&token.text) {
                run + 1
            } else {
                0
            };
            // The last time lacks its space.
            let repeat = Repeat {
                start: end + 1 - run - period,
                period,
                times: (run + period + 1) / period,
                length: run + period,
            };
            let words = || {
                tokens[repeat.start..][..period]
                    .iter()
                    .filter(|token| token.is_word())
                    .count()
            };
            if repeat.times > 1
                && longest.is_none_or(|longest| repeat.length > longest.length)
                && words() >= if repeat.times > 2 { 1 } else { 3 }
            {
                longest = Some(repeat);
            }
        }
    }
    longest
}

pub fn check(source: &[Token], output: &mut Vec<Token>, ending: Ending) -> Option<Finding> {
    let repeat = longest(output);
    let allowed = repeat
        .and_then(|_| longest(source))
        .map_or(1, |repeat| repeat.times);
    let surplus = repeat.filter(|repeat| repeat.times > allowed);
    // Twice may be two words with one translation, so only a real loop is cut.
    let is_loop =
        ending == Ending::Loop || surplus.is_some_and(|repeat| repeat.times > allowed + 1);
    if let Some(Repeat {
        start,
        period,
        times,
        length,
    }) = surplus.filter(|_| is_loop)
    {
        let end = start + length;
        output.drain(end - ((times - allowed) * period).min(length - period)..end);
    }
    let verdict = if is_loop {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    (is_loop || surplus.is_some()).then(|| {
        Finding::new(
            "repetition",
            verdict,
            "The translator repeated itself.",
            span_of(source),
        )
    })
}
