//! What the command that derives word lists shares with the code that reads them.

use crate::language::Language;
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
