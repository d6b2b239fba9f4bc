//! How likely a language is to have written a word, roughly, as a natural logarithm.

use super::Language;
use crate::script::{self, Script};

const FUNCTION_WORD: f32 = -4.5;
const LISTED_WORD: f32 = -9.0;
/// An unlisted word is paid for letter by letter, up to a length that says no more.
const LETTER: f32 = -2.0;
const MOST_LETTERS: f32 = 5.0;
const ALIEN_LETTER: f32 = -3.0;
const ODD_SPELLING: f32 = -1.5;

/// What the words of a language that has no file would have to fit.
pub fn in_any_language(word: &str) -> f32 {
    -2.7 + LETTER * script::size(word).min(MOST_LETTERS)
}

impl Language {
    /// Whether `word`, or what stands before its apostrophe, is a function word.
    pub fn is_function_word(&self, word: &str) -> bool {
        let stem = word.split_once('\'').map(|(stem, _)| stem);
        self.function.has(word) || stem.is_some_and(|stem| self.function.has(stem))
    }

    pub fn lists(&self, word: &str) -> bool {
        self.lexicon.knows(word.split('\'').next().unwrap_or(word))
    }

    fn is_alien(&self, letter: char) -> bool {
        match Script::of(letter) {
            None => false,
            Some(script) if !self.scripts.contains(&script) => true,
            Some(_) if letter.is_ascii() => false,
            Some(script) if script != Script::Latin && self.alphabet.is_empty() => false,
            Some(_) => !letter
                .to_lowercase()
                .all(|small| self.alphabet.contains(small)),
        }
    }

    pub fn likelihood(&self, word: &str) -> f32 {
        if self.is_function_word(word) || self.chat.has(word) {
            return FUNCTION_WORD;
        }
        // The longer the list, the more it means that a word is not on it.
        let unlisted = match self.lexicon {
            lexicon if lexicon.is_thorough() => -1.5,
            lexicon if lexicon.is_empty() => 0.0,
            _ => -0.6,
        };
        let spelled = in_any_language(word) + unlisted;
        if self.lists(word) {
            spelled.max(LISTED_WORD)
        } else if word.chars().any(|letter| self.is_alien(letter)) {
            spelled + ALIEN_LETTER
        } else {
            spelled + ODD_SPELLING * self.odd_spellings(word).min(2) as f32
        }
    }
}
