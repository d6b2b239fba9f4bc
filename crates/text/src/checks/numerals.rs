//! Reads numbers as a language writes them, in digits and in words.

use std::ops::Range;

use crate::language::{Language, has};
use crate::token::Token;

/// Digits, with the points, commas and spaces between them.
#[derive(Clone, Debug)]
pub struct Numeral {
    pub token: usize,
    /// Bytes in the token's text.
    pub range: Range<usize>,
    pub written: String,
    /// The whole and the decimal digits, if it is well formed in its language.
    pub parts: Option<(String, String)>,
}

fn parts(written: &str, language: &Language) -> Option<(String, String)> {
    let (whole, decimals) = written
        .split_once(language.decimal.unwrap_or('.'))
        .unwrap_or((written, ""));
    let mut groups = whole.split(['.', ',', ' ']);
    let first = groups.next()?;
    let is_grouped =
        first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    let is_whole = first == whole || is_grouped;
    (is_whole && !decimals.contains(['.', ',', ' ']))
        .then(|| (whole.replace(['.', ',', ' '], ""), decimals.to_owned()))
}

impl Numeral {
    pub fn digits(&self) -> String {
        self.written.replace(['.', ',', ' '], "")
    }

    /// The same for every spelling of a number.
    pub fn value(&self) -> Option<(&str, &str)> {
        self.parts.as_ref().map(|(whole, decimals)| {
            (
                whole.trim_start_matches('0'),
                decimals.trim_end_matches('0'),
            )
        })
    }

    pub fn is_decimal(&self) -> bool {
        self.value()
            .is_some_and(|(_, decimals)| !decimals.is_empty())
    }

    /// Whether it is no decimal, or could as well be a time such as "10.30".
    pub fn may_be_whole(&self) -> bool {
        let is_time = |(hours, minutes): &(String, String)| {
            hours.len() <= 2 && hours != "0" && minutes.len() == 2 && minutes.as_str() < "60"
        };
        !self.is_decimal() || self.parts.as_ref().is_some_and(is_time)
    }

    /// The whole number that it is, or else those that it consists of, as a time or a date does.
    pub fn integers(&self) -> Vec<u64> {
        match self.value() {
            Some((whole, "")) => vec![whole.parse().unwrap_or(0)],
            _ => self
                .written
                .split(['.', ',', ' '])
                .filter_map(|group| group.parse().ok())
                .collect(),
        }
    }

    /// How `language` writes it.
    pub fn spelled_in(&self, language: &Language) -> Option<String> {
        let (whole, decimals) = self.parts.as_ref()?;
        let is_grouped = !self.written.starts_with(whole.as_str());
        let mut spelled = String::new();
        for (index, digit) in whole.chars().enumerate() {
            if is_grouped && index > 0 && (whole.len() - index) % 3 == 0 {
                spelled.push(language.thousands?);
            }
            spelled.push(digit);
        }
        if !decimals.is_empty() {
            spelled.push(language.decimal?);
        }
        Some(spelled + decimals)
    }
}

pub fn numerals(tokens: &[Token], language: &Language) -> Vec<Numeral> {
    let mut found = Vec::new();
    for (index, token) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.is_word())
    {
        let mut at = 0;
        while let Some(start) = token.text[at..]
            .find(|c: char| c.is_ascii_digit())
            .map(|skipped| at + skipped)
        {
            at = token.text.len()
                - token.text[start..]
                    .trim_start_matches(|c: char| c.is_ascii_digit() || "., ".contains(c))
                    .len();
            let written = &token.text[start..at];
            found.push(Numeral {
                token: index,
                range: start..at,
                written: written.to_owned(),
                parts: parts(written, language),
            });
        }
    }
    found
}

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
    let mut numbers = Vec::new();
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
        let values = if token.is_lettered() {
            values_in(&word, language)
        } else {
            Vec::new()
        };
        if values.is_empty() && !has(&language.number_joiners, &word) {
            numbers.extend(current.take().map(|(high, low)| high.saturating_add(low)));
        }
        for value in values {
            let (high, low) = current.unwrap_or_default();
            let is_addend = low % if value < 10 { 10 } else { 100 } == 0 && (low == 0 || low >= 20);
            current = Some(match value {
                1000.. => (high.saturating_add(low.max(1).saturating_mul(value)), 0),
                100 => (high, low.max(1).saturating_mul(value)),
                _ if is_addend => (high, low.saturating_add(value)),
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
