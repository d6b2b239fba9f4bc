//! Reads numbers that are written in words.

use super::myriads;
use crate::language::Language;
use crate::token::Token;

/// The number words that `word` consists of or begins with: "vierundzwanzig", "zweimal".
fn values_in(word: &str, language: &Language) -> Vec<u64> {
    let mut values = Vec::new();
    let mut rest = word;
    loop {
        let is_compounded = |stem: &str| {
            language
                .number_joiners
                .iter()
                .any(|joiner| rest[stem.len()..].starts_with(joiner))
        };
        let stems = language.numbers.iter().filter(|(stem, _)| {
            rest.starts_with(stem) && (stem.len() > 3 || *stem == rest || is_compounded(stem))
        });
        let Some((stem, value)) = stems.max_by_key(|(stem, _)| stem.len()) else {
            return values;
        };
        values.push(*value);
        rest = &rest[stem.len()..];
        if let Some(tens) = language
            .number_joiners
            .iter()
            .find_map(|joiner| rest.split_once(joiner))
            .map(|(_, tens)| values_in(tens, language))
        {
            // The units come before the tens.
            values.splice(values.len() - 1..values.len() - 1, tens);
            return values;
        }
    }
}

/// The numbers that `tokens` state or imply in words.
pub fn in_words(tokens: &[Token], language: &Language) -> Vec<u64> {
    let mut numbers = Vec::from_iter(myriads::values(tokens, language));
    // The number being read: its thousands and above, and the rest.
    let mut current: Option<(u64, u64)> = None;
    for token in tokens
        .iter()
        .filter(|token| !token.is_space() && !token.is_symbol("-"))
    {
        let word = token.text.to_lowercase();
        numbers.extend(
            language
                .implied
                .iter()
                .filter(|(implying, _)| *implying == word)
                .map(|(_, value)| value),
        );
        let values = if token.is_lettered() && !language.not_numbers.has(&word) {
            values_in(&word, language)
        } else {
            Vec::new()
        };
        if values.is_empty() && !language.number_joiners.has(&word) {
            numbers.extend(current.take().map(|(high, low)| high.saturating_add(low)));
        }
        for value in values {
            let (high, low) = current.unwrap_or_default();
            let is_addend = low % if value < 10 { 10 } else { 100 } == 0 && (low == 0 || low >= 20);
            let is_vigesimal = language.counts_in_twenties
                && matches!((low % 100, value), (60 | 80, 10..20) | (10, 7..10));
            current = Some(match value {
                20 if language.counts_in_twenties && low % 100 == 4 => (high, low + 76),
                1000.. => (high.saturating_add(low.max(1).saturating_mul(value)), 0),
                100 => (high, low.max(1).saturating_mul(value)),
                _ if is_addend || is_vigesimal => (high, low.saturating_add(value)),
                _ => {
                    numbers.push(high.saturating_add(low));
                    (0, value)
                }
            });
        }
    }
    numbers.extend(current.map(|(high, low)| high.saturating_add(low)));
    numbers
}
