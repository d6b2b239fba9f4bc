//! Capitals and Title Case. Models only know ordinary prose, so that is what they are shown.

mod detect;
mod names;
mod prose;

use std::ops::Range;

use crate::Setup;
use crate::chars::Chars;
use crate::language::Language;
use crate::token::{Token, span_of};
use detect::is_shouted;

/// Where the translation needs capitals.
pub enum Capitals {
    Throughout,
    /// The input bytes of words stressed by capitals.
    At(Vec<Range<usize>>),
}

/// Gives `tokens` the case of ordinary prose.
pub fn normalise(tokens: &mut [Token], setup: &Setup) -> Capitals {
    let language = Language::of(setup.source);
    let all = 0..tokens.len();
    if detect::is_in_capitals(tokens, language) {
        prose::recase(tokens, all, is_shouted, setup);
        return Capitals::Throughout;
    }
    let stressed = detect::stressed_runs(tokens, language);
    if detect::is_title(tokens, language) {
        let is_titled = |word: &Token| {
            word.is_lettered() && word.is_capitalised() && (!is_shouted(word) || word.text == "A")
        };
        prose::recase(tokens, all, is_titled, setup);
    }
    for run in &stressed {
        prose::recase(tokens, run.clone(), is_shouted, setup);
    }
    let spans = stressed.into_iter().map(|run| span_of(&tokens[run]));
    Capitals::At(spans.collect())
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Gives `tokens` a capital if they open with a word that has none.
pub fn open_sentence(tokens: &mut [Token]) {
    if let [first, ..] = tokens
        && first.is_lettered()
        && !first.text.has_capital()
    {
        first.text = capitalised(&first.text);
    }
}

/// Writes the model's words in capitals, except the `small` ones, such as "mg".
pub fn shout(tokens: &mut [Token], small: &[String]) {
    for token in tokens {
        if token.is_word() && !small.contains(&token.text) {
            token.text = token.text.to_uppercase();
        }
    }
}
