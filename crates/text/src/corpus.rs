//! What the commands that derive word lists and dictionaries share with the code that reads them.

use crate::language::Language;
use crate::meaning::cues::Cues;
pub use crate::meaning::dictionary::{Entry, HEADER, TARGET};
use crate::meaning::likeness::{are_cognate, holds, outline};
use crate::meaning::negation::Negations;
use crate::meaning::wording::{Word, Wording};
use crate::token::{Kind, lex};

/// The words of `line` that have no digits, each with whether only a space parts it from the last.
pub fn words(line: &str, language: &str) -> Vec<(String, bool)> {
    let tokens = lex(&Language::of(language).respell(line));
    let is_word = |index: usize| tokens[index].is_lettered();
    (0..tokens.len())
        .filter(|&index| is_word(index))
        .map(|index| {
            let follows_word =
                index > 1 && tokens[index - 1].kind == Kind::Space && is_word(index - 2);
            (tokens[index].text.clone(), follows_word)
        })
        .collect()
}

/// The letters of `language` that a vocabulary may lack.
pub fn hard_letters(language: &str) -> &'static [char] {
    &Language::of(language).letters
}

/// The sentences that no dictionary learns from: one in 32 for each use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Tuning,
    Reporting,
}

pub fn fold_of(source: &str) -> Option<Fold> {
    let sum: usize = source.bytes().map(usize::from).sum();
    [Fold::Tuning, Fold::Reporting].get(sum % 32).copied()
}

/// A word as a dictionary sees it.
pub struct Stemmed {
    pub text: String,
    pub stem: String,
    pub is_content: bool,
    pub is_name: bool,
    outline: Vec<u8>,
}

/// The words of `line`, and whether it has a negation.
pub fn stemmed(line: &str, language: &str) -> (Vec<Stemmed>, bool) {
    let tokens = lex(line);
    let wording = Wording::new(&tokens, Language::of(language));
    let stemmed = |word: &Word| Stemmed {
        text: word.text.clone(),
        stem: word.stem.clone(),
        is_content: wording.is_content(word),
        is_name: wording.is_name(word),
        outline: outline(&word.text),
    };
    let words = wording.lettered().map(stemmed).collect();
    (words, Negations::new(&wording).most > 0)
}

/// Whether a word, given with its stem, is a form of the stem `wanted`.
pub fn is_counterpart([word, stem]: [&str; 2], wanted: &str, language: &str) -> bool {
    holds(word, stem, wanted, Cues::of(Language::of(language)))
}

/// Whether `stem` is `base` with a prefix that reverses it, as far as both go.
pub fn is_reversal(stem: &str, base: &str, language: &str) -> bool {
    let prefixes = Cues::of(Language::of(language)).reversing_prefixes.iter();
    let mut rests = prefixes.filter_map(|prefix| stem.strip_prefix(prefix));
    rests.any(|rest| {
        rest.len().min(base.len()) > 3 && (rest.starts_with(base) || base.starts_with(rest))
    })
}

/// Whether `other` is `word` with much the same spelling.
pub fn is_relative(word: &Stemmed, other: &Stemmed) -> bool {
    word.stem == other.stem || are_cognate(&word.outline, &other.outline)
}
