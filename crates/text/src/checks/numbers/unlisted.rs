//! Numerals that the other language may rightly say in words which the check does not know.

use super::matching::Side;
use super::numerals::Numeral;
use crate::language::Language;
use crate::meaning::cues::Cues;
use crate::meaning::wording::folded;

fn has_number_words(language: &Language) -> bool {
    !language.numbers.is_empty() || !language.myriads.is_empty()
}

/// Whether writers often spell it out.
fn is_simple(numeral: &Numeral) -> bool {
    let is_round = numeral.digits().trim_end_matches('0').len() == 1;
    !numeral.is_decimal() && matches!(numeral.integers()[..], [number] if number <= 20 || is_round)
}

/// Forgets simple numerals that only one side has, if the other side's number words are not listed.
/// With one left on each side, a number has changed.
pub fn excuse<'a>(from: &mut Side<'a>, to: &mut Side<'a>) {
    let (side, other) = if to.unmatched.is_empty() {
        (from, to)
    } else {
        (to, from)
    };
    if other.unmatched.is_empty() && !has_number_words(other.language) {
        side.unmatched.retain(|numeral| !is_simple(numeral));
    }
}

/// Forgets the "3" of "3月" if `other` names that month, or its names for months are not listed.
pub fn excuse_months(side: &mut Side, other: &Side) {
    let Some(sign) = side
        .language
        .month_sign
        .filter(|_| other.language.month_sign.is_none())
    else {
        return;
    };
    let (tokens, months) = (side.tokens, &Cues::of(other.language).months);
    side.unmatched.retain(|numeral| {
        let mut near = tokens[numeral.token..]
            .iter()
            .filter(|token| !token.is_space())
            .take(2);
        let [number @ 1..=12] = numeral.integers()[..] else {
            return true;
        };
        let is_month = near.any(|token| {
            token
                .text
                .trim_start_matches(&numeral.written)
                .starts_with(sign)
        });
        let is_named = months.get(number as usize - 1).is_none_or(|names| {
            other
                .tokens
                .iter()
                .any(|word| names.has(&folded(&word.text)))
        });
        !(is_month && is_named)
    });
}
