//! How alike two words are, across inflections and compounds.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::token::Token;

/// Words less alike than this are different words.
pub const ALIKE: f32 = 0.45;

pub fn folded(token: &Token) -> String {
    token
        .text
        .nfd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn words(tokens: &[Token]) -> Vec<String> {
    tokens
        .iter()
        .filter(|token| token.is_word())
        .map(folded)
        .collect()
}

/// From 0 to 1. Inflections and compounds are alike, because one holds the other's beginning.
pub fn likeness(a: &str, b: &str) -> f32 {
    let shared = |a: &str, b: &str| {
        (3..=a.len())
            .take_while(|&end| a.get(..end).is_none_or(|start| b.contains(start)))
            .last()
            .unwrap_or(0)
    };
    let (shared, shorter) = (shared(a, b).max(shared(b, a)), a.len().min(b.len()));
    match shared {
        _ if a == b => 1.0,
        3 if shorter == 3 && (a.starts_with(b) || b.starts_with(a)) => 0.6,
        0..=3 => 0.0,
        _ => 0.9 * shared as f32 / shorter as f32,
    }
}

pub fn best_likeness<'a>(word: &str, others: impl IntoIterator<Item = &'a String>) -> f32 {
    others
        .into_iter()
        .map(|other| likeness(word, other))
        .filter(|&likeness| likeness >= ALIKE)
        .fold(0.0, f32::max)
}

pub fn weight(word: &str) -> f32 {
    // Short words are common, and so prove little.
    if word.len() <= 3 {
        1.5
    } else {
        word.len().min(8) as f32
    }
}
