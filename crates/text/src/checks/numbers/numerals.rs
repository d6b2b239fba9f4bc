//! Reads numbers as a language writes them in digits.

use std::ops::Range;

use super::myriads;
use crate::chars::next_digits;
use crate::language::Language;
use crate::token::Token;

const SEPARATORS: [char; 3] = ['.', ',', ' '];

/// Digits, with the points, commas and spaces between them.
#[derive(Clone, Debug)]
pub struct Numeral {
    pub token: usize,
    /// Bytes in the token's text, unless it is spread over several, as "1万5000" is.
    pub range: Option<Range<usize>>,
    pub written: String,
    /// The whole and the decimal digits, if it is well formed in its language.
    pub parts: Option<(String, String)>,
}

fn parts(written: &str, language: &Language) -> Option<(String, String)> {
    // Where the decimal sign is not known, "1.500" can be either number.
    let has_three_after = |sign| {
        written
            .rsplit_once(sign)
            .is_some_and(|(_, last)| last.len() == 3)
    };
    let decimal = match language.decimal {
        Some(decimal) => decimal,
        _ if has_three_after('.') || has_three_after(',') => return None,
        _ if written.rfind(',') > written.rfind('.') => ',',
        _ => '.',
    };
    let (whole, decimals) = written.split_once(decimal).unwrap_or((written, ""));
    let mut groups = whole.split(SEPARATORS);
    let first = groups.next()?;
    let is_grouped =
        first.len() <= 3 && !first.starts_with('0') && groups.all(|group| group.len() == 3);
    let is_whole = first == whole || is_grouped;
    (is_whole && !decimals.contains(SEPARATORS))
        .then(|| (whole.replace(SEPARATORS, ""), decimals.to_owned()))
}

impl Numeral {
    pub fn digits(&self) -> String {
        self.written.replace(SEPARATORS, "")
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
                .split(SEPARATORS)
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
        while let Some(range) = next_digits(&token.text, at, |c| SEPARATORS.contains(&c)) {
            at = range.end;
            let written = &token.text[range.clone()];
            found.push(Numeral {
                token: index,
                range: Some(range),
                written: written.to_owned(),
                parts: parts(written, language),
            });
        }
    }
    myriads::join(&mut found, tokens, language);
    found
}
