//! Numbers counted in ten thousands: "三十五", "1.5亿" and "1万5000" are one number each.

use super::numerals::Numeral;
use crate::chars::is_digit;
use crate::language::Language;
use crate::token::Token;

const MYRIAD: f64 = 10_000.0;

/// The value of the number that opens `text`, and its length.
fn read(text: &str, language: &Language) -> Option<(f64, usize)> {
    // The myriads, the thousands to tens, and the digits that wait for their multiplier.
    let (mut high, mut low, mut digits) = (0.0, 0.0, None);
    let mut rest = text;
    while !rest.is_empty() {
        if rest.starts_with(is_digit) && digits.is_none() {
            let after = rest.trim_start_matches(|c| is_digit(c) || c == '.' || c == ',');
            let written = rest[..rest.len() - after.len()].trim_end_matches(['.', ',']);
            digits = Some(written.replace(',', "").parse().ok()?);
            rest = &rest[written.len()..];
            continue;
        }
        let mut signs = language.myriads.iter();
        let Some(&(sign, value)) = signs.find(|(sign, _)| rest.starts_with(sign)) else {
            break;
        };
        match value as f64 {
            digit @ ..10.0 => digits = Some(digits.unwrap_or(0.0) * 10.0 + digit),
            scale @ ..MYRIAD => low += digits.take().unwrap_or(1.0) * scale,
            scale => {
                let count: f64 = std::mem::take(&mut low) + digits.take().unwrap_or(0.0);
                // "万亿" multiplies, and "1亿2000万" adds.
                high = match high < scale {
                    true if high + count == 0.0 => scale,
                    true => (high + count) * scale,
                    false => high + count * scale,
                };
            }
        }
        rest = &rest[sign.len()..];
    }
    let length = text.len() - rest.len();
    (length > 0).then(|| (high + low + digits.unwrap_or(0.0), length))
}

/// Each number of `tokens` that is more than digits: its value, and its first and last token.
fn find(tokens: &[Token], language: &Language) -> Vec<(u64, [usize; 2])> {
    if language.myriads.is_empty() {
        return Vec::new();
    }
    let (mut text, mut starts) = (String::new(), Vec::new());
    for token in tokens {
        starts.push(text.len());
        text += if token.kept { " " } else { &token.text };
    }
    let token_at = |byte| starts.partition_point(|&start| start <= byte) - 1;
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let (value, length) = read(&text[at..], language).unwrap_or((-1.0, first.len_utf8()));
        if value >= 0.0 && !text[at..at + length].is_ascii() {
            found.push((value.round() as u64, [at, at + length - 1].map(token_at)));
        }
        at += length;
    }
    found
}

pub fn values(tokens: &[Token], language: &Language) -> impl Iterator<Item = u64> + use<> {
    find(tokens, language).into_iter().map(|(value, _)| value)
}

/// Replaces the `numerals` within each such number by one that has its value.
pub fn join(numerals: &mut Vec<Numeral>, tokens: &[Token], language: &Language) {
    for (value, [first, last]) in find(tokens, language) {
        let start = numerals.partition_point(|numeral| numeral.token < first);
        let end = numerals.partition_point(|numeral| numeral.token <= last);
        if start < end {
            let whole = Numeral {
                token: numerals[start].token,
                range: None,
                written: value.to_string(),
                parts: Some((value.to_string(), String::new())),
            };
            numerals.splice(start..end, [whole]);
        }
    }
}
