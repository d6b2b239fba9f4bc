//! Finds words that the model repeats more often than the source does, and drops the surplus.

use crate::token::{Token, span_of};
use crate::{Ending, Finding, Verdict};

pub const CODE: &str = "repetition";
const LONGEST_PHRASE: usize = 24;

/// A phrase that stands `times` times in a row. Spaces are not counted.
#[derive(Clone, Copy)]
struct Repeat {
    start: usize,
    period: usize,
    length: usize,
}

impl Repeat {
    fn times(self) -> usize {
        self.length / self.period
    }
}

fn visible(tokens: &[Token]) -> Vec<usize> {
    (0..tokens.len())
        .filter(|&at| !tokens[at].is_space())
        .collect()
}

/// The longest repetition that prose would not have: a word three times, or a phrase twice.
fn longest(tokens: &[Token]) -> Option<Repeat> {
    let tokens: Vec<&Token> = tokens.iter().filter(|token| !token.is_space()).collect();
    let mut longest: Option<Repeat> = None;
    for period in 1..=LONGEST_PHRASE.min(tokens.len() / 2) {
        let mut run = 0;
        for end in period..tokens.len() {
            let (earlier, token) = (tokens[end - period], tokens[end]);
            let is_same = !token.kept && earlier.text.eq_ignore_ascii_case(&token.text);
            run = if is_same { run + 1 } else { 0 };
            let repeat = Repeat {
                start: end + 1 - run - period,
                period,
                length: run + period,
            };
            if run < period || longest.is_some_and(|longest| longest.length >= repeat.length) {
                continue;
            }
            let words = tokens[repeat.start..][..period]
                .iter()
                .filter(|token| token.is_word());
            // It takes about two letters of a script without spaces to make a word.
            let halves: usize = words.map(|word| 2 - usize::from(word.is_unspaced())).sum();
            let least = match repeat.times() {
                2 => 8,
                3 => 2,
                _ => 1,
            };
            if halves >= least {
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
        .map_or(1, Repeat::times);
    let surplus = repeat.filter(|repeat| repeat.times() > allowed);
    // Once too often may be two phrases with one translation, so only a real loop is cut.
    let is_loop =
        ending == Ending::Loop || surplus.is_some_and(|repeat| repeat.times() > allowed + 1);
    if let Some(Repeat {
        start,
        period,
        length,
    }) = surplus.filter(|_| is_loop)
    {
        let visible = visible(output);
        output.drain(visible[start + allowed * period - 1] + 1..=visible[start + length - 1]);
    }
    let verdict = if is_loop {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    (is_loop || surplus.is_some()).then(|| {
        Finding::new(
            CODE,
            verdict,
            "The translator repeated itself.",
            span_of(source),
        )
    })
}
