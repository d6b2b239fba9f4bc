//! Recognises keyboard mash: text that is mostly words which could not be words.

use crate::chars::Chars;
use crate::language::Language;
use crate::token::{Token, span_of};
use crate::{Finding, Verdict};

const KEYBOARD_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// With fewer letters, it may as well be an abbreviation.
const ENOUGH_LETTERS: usize = 7;

/// Whether `word` runs along the keyboard, or stays on one row or on two keys.
fn is_mashed(word: &str) -> bool {
    let runs_along = |row: &str| {
        word.as_bytes().windows(4).any(|keys| {
            row.as_bytes()
                .windows(4)
                .any(|run| run == keys && run != b"erty")
        })
    };
    let on_row = |row: &&str| word.len() > 5 && word.chars().all(|key| row.contains(key));
    let is_held = word.len() > 3 && word.bytes().all(|key| word.as_bytes()[0] == key);
    is_held || KEYBOARD_ROWS.into_iter().any(runs_along) || KEYBOARD_ROWS[1..].iter().any(on_row)
}

/// As [`is_mashed`], in a language whose words may stay on a row ("lakkaa") or run along one ("wert").
fn is_surely_mashed(word: &str) -> bool {
    let lacks_vowels = 4 * vowels(word) <= word.len() && !word.contains("wert");
    let is_one_sided = word.len() > 5 && [0, word.len()].contains(&vowels(word));
    is_one_sided || (lacks_vowels && is_mashed(word))
}

fn vowels(word: &str) -> usize {
    word.matches(|c| "aeiouyAEIOUY".contains(c)).count()
}

pub fn check(tokens: &[Token], language: &Language) -> Option<Finding> {
    let lexicon = language.lexicon;
    let words: Vec<&Token> = tokens
        .iter()
        .filter(|token| token.is_word() && token.text.starts_letter())
        .collect();
    let is_unknown =
        |word: &&&Token| word.text.len() > 2 && word.text.is_ascii() && !lexicon.knows(&word.text);
    let unknown: Vec<&Token> = words.iter().filter(is_unknown).copied().collect();
    if 3 * unknown.len() < 2 * words.len() {
        return None;
    }
    // Names and acronyms are spelled in any way at all, so only the keyboard speaks against them.
    let has_small_word = unknown.iter().any(|word| !word.is_capitalised());
    let is_unspeakable = |word: &str| {
        let odd = language.odd_spellings(word);
        has_small_word
            && odd >= 2
            && 3 * vowels(word) < word.len()
            && if words.len() > 2 {
                3 * odd >= word.len()
            } else {
                5 * odd >= 3 * word.len()
            }
    };
    let nonsense: Vec<_> = unknown
        .iter()
        .filter(|word| match lexicon.is_thorough() {
            true => is_mashed(&word.text.to_lowercase()) || is_unspeakable(&word.text),
            false => word.text.has_small() && is_surely_mashed(&word.text.to_lowercase()),
        })
        .collect();
    let letters: usize = nonsense.iter().map(|word| word.text.len()).sum();
    (2 * nonsense.len() > words.len() && letters >= ENOUGH_LETTERS).then(|| {
        Finding::new(
            "gibberish",
            Verdict::Poor,
            "This does not look like words.",
            span_of(tokens),
        )
    })
}
