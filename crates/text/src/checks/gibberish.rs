//! Recognises keyboard mash: text that is mostly words which could not be words.

use std::collections::BTreeSet;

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

/// The runs of three letters in `word`, its edges included.
fn trigrams(word: &str) -> impl Iterator<Item = [u8; 3]> {
    let letter = |at: usize| word.as_bytes().get(at).map_or(b' ', u8::to_ascii_lowercase);
    (0..word.len()).map(move |at| [letter(at.wrapping_sub(1)), letter(at), letter(at + 1)])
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
    if !lexicon.is_thorough() || 3 * unknown.len() < 2 * words.len() {
        return None;
    }
    // Names and acronyms are spelled in any way at all, so only the keyboard speaks against them.
    let has_small_word = unknown.iter().any(|word| !word.is_capitalised());
    let mut unseen: BTreeSet<_> = unknown
        .iter()
        .filter(|_| has_small_word)
        .flat_map(|word| trigrams(&word.text))
        .collect();
    if !unseen.is_empty() {
        lexicon
            .words()
            .filter(|word| word.starts_small())
            .flat_map(trigrams)
            .for_each(|trigram| _ = unseen.remove(&trigram));
    }
    let is_unspeakable = |word: &str| {
        let odd = trigrams(word)
            .filter(|trigram| unseen.contains(trigram))
            .count();
        odd >= 2
            && if words.len() > 2 {
                3 * odd >= word.len()
            } else {
                5 * odd >= 3 * word.len()
            }
    };
    let nonsense: Vec<_> = unknown
        .iter()
        .filter(|word| is_mashed(&word.text.to_lowercase()) || is_unspeakable(&word.text))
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
