//! Matches the numbers of a translation with those of its source.

use super::numerals::{Numeral, numerals};
use super::words::in_words;
use crate::language::{Language, Words};
use crate::token::{Kind, Token};

const MINUS: &str = "-–";

/// A source or a translation.
pub struct Side<'a> {
    pub tokens: &'a [Token],
    pub language: &'a Language,
    /// The numerals that have no partner yet.
    pub unmatched: Vec<Numeral>,
}

impl<'a> Side<'a> {
    pub fn new(tokens: &'a [Token], language: &'a Language) -> Self {
        Self {
            tokens,
            language,
            unmatched: numerals(tokens, language),
        }
    }

    /// Whether one of `words` comes within `reach` words of `numeral`, as "pm" does in "5:30 pm".
    fn is_followed_by(&self, numeral: &Numeral, words: &Words, reach: usize) -> bool {
        let later = self.tokens[numeral.token..]
            .iter()
            .filter(|token| token.is_word());
        later.take(reach + 1).any(|token| words.has(letters(token)))
    }

    fn is_negative(&self, numeral: &Numeral) -> bool {
        match &self.tokens[..numeral.token] {
            [.., outer, sign] => {
                sign.is_symbol(MINUS) && outer.kind != Kind::Word && !outer.is_symbol("-%")
            }
            before => before.iter().any(|sign| sign.is_symbol(MINUS)),
        }
    }

    fn may_be_negative(&self, numeral: &Numeral) -> bool {
        let mut before = self.tokens[..numeral.token].iter().rev().take(2);
        before.any(|token| token.is_symbol(MINUS) || self.language.minus.has(&token.text))
    }

    /// Other whole numbers that `numeral` may rightly become: 17 for "5 pm", 90 for "1990s".
    fn equivalents(&self, numeral: &Numeral) -> Vec<u64> {
        match numeral.integers()[..] {
            [hour @ 1..=11, ..] if self.is_followed_by(numeral, &self.language.afternoon, 4) => {
                vec![hour + 12]
            }
            [12, ..] if self.is_followed_by(numeral, &self.language.morning, 2) => vec![0, 24],
            [year @ 1900..2100, ..] if !numeral.is_decimal() => vec![year % 100],
            _ => Vec::new(),
        }
    }

    /// Every whole number that `numerals` and the words of this side can stand for.
    fn readings<'n>(&self, numerals: impl Iterator<Item = &'n Numeral>) -> Vec<u64> {
        let written = numerals.flat_map(|numeral| [numeral.integers(), self.equivalents(numeral)]);
        written
            .flatten()
            .chain(in_words(self.tokens, self.language))
            .collect()
    }

    fn has_scale(&self) -> bool {
        self.tokens
            .iter()
            .any(|token| self.language.scales.has(letters(token)))
    }
}

/// The "bn" of "5bn".
fn letters(token: &Token) -> &str {
    token.text.trim_start_matches(|c: char| !c.is_alphabetic())
}

/// Takes the first of `pool` that is `wanted`.
fn take<T>(pool: &mut Vec<T>, wanted: impl Fn(&T) -> bool) -> Option<T> {
    pool.iter().position(wanted).map(|at| pool.remove(at))
}

/// Takes out the pairs of numerals that are the `same` and keep their sign.
pub fn pair_off(
    from: &mut Side,
    to: &mut Side,
    same: fn(&Numeral, &Numeral) -> bool,
) -> Vec<(Numeral, Numeral)> {
    let mut pairs = Vec::new();
    for source in std::mem::take(&mut from.unmatched) {
        let fits = |output: &Numeral| {
            same(&source, output) && (!from.is_negative(&source) || to.may_be_negative(output))
        };
        match to.unmatched.iter().position(fits) {
            Some(at) => pairs.push((source, to.unmatched.remove(at))),
            None => from.unmatched.push(source),
        }
    }
    pairs
}

/// Whether the digits are the same but for zeros, as in "1.5 million" and "1 500 000".
fn is_rescaled(a: &str, b: &str) -> bool {
    a.trim_matches('0') == b.trim_matches('0')
}

/// Whether `source` is among the `found` numbers, perhaps in pieces as a time is. Takes those.
fn take_pieces(source: &Numeral, from: &Side, found: &mut Vec<u64>) -> bool {
    let equivalents = from.equivalents(source);
    let is_midnight = equivalents.contains(&0) && !source.is_decimal();
    let has_first = take(found, |number| equivalents.contains(number)).is_some() || is_midnight;
    let mut pieces = source.integers().into_iter().skip(usize::from(has_first));
    // The "00" of "9:00" may go.
    let is_padding = |piece| piece == 0 && source.written.len() > 1;
    source.may_be_whole()
        && !from.is_negative(source)
        && pieces.all(|piece| take(found, |&number| number == piece).is_some() || is_padding(piece))
}

/// Takes out the "18" of "18:45" with the "6" of "6:45", where the target may say so.
pub fn excuse_hours(from: &mut Side, to: &mut Side) {
    for source in std::mem::take(&mut from.unmatched) {
        let has_minutes = from
            .tokens
            .get(source.token + 1)
            .is_some_and(|next| next.is_symbol(":"));
        let is_time = has_minutes || from.is_followed_by(&source, &from.language.clock, 1);
        let is_same_hour = |output: &Numeral| match (&source.integers()[..], &output.integers()[..])
        {
            ([late @ 13..24, minutes @ ..], [early, others @ ..]) => {
                late - 12 == *early
                    && minutes == others
                    && !to.is_followed_by(output, &to.language.morning, 2)
            }
            _ => false,
        };
        match to.unmatched.iter().position(is_same_hour) {
            Some(at) if is_time && to.language.clock.is_empty() => drop(to.unmatched.remove(at)),
            _ => from.unmatched.push(source),
        }
    }
}

/// Forgets the source's numerals that arrived in another form: a time, a year, a word, a scale.
pub fn excuse_lost(from: &mut Side, to: &mut Side) {
    let is_scaled = from.has_scale() || to.has_scale();
    let mut found = to.readings(to.unmatched.iter().filter(|output| !output.is_decimal()));
    for source in std::mem::take(&mut from.unmatched) {
        let rescales = |output: &Numeral| {
            let (old, new) = (source.digits(), output.digits());
            is_scaled && is_rescaled(&old, &new) && old.len().abs_diff(new.len()) > 1
        };
        if !take_pieces(&source, from, &mut found) && take(&mut to.unmatched, rescales).is_none() {
            from.unmatched.push(source);
        }
    }
}

/// Forgets the translation's numerals that the source states in any form.
pub fn excuse_invented(from: &Side, to: &mut Side) {
    let is_scaled = from.has_scale() || to.has_scale();
    let (stated, spoken) = (
        numerals(from.tokens, from.language),
        in_words(from.tokens, from.language),
    );
    let allowed = from.readings(stated.iter().filter(|numeral| numeral.may_be_whole()));
    let is_allowed = |number: &u64| {
        *number == 0
            || allowed.contains(number)
            || (*number >= 1900 && allowed.contains(&(number % 100)))
    };
    let mut outputs = std::mem::take(&mut to.unmatched);
    outputs.retain(|output| {
        let digits = output.digits();
        let is_spoken = is_scaled
            && spoken
                .iter()
                .any(|number| is_rescaled(&number.to_string(), &digits));
        let is_half = matches!(output.value(), Some((_, "5"))) && spoken.contains(&50);
        let is_repeated = stated.iter().any(|source| source.digits() == digits);
        let is_known = !output.is_decimal() && output.integers().iter().all(is_allowed);
        let is_hour = output.integers().first().is_some_and(|&hour| hour <= 12)
            && to
                .equivalents(output)
                .iter()
                .any(|hour| allowed.contains(hour));
        !(is_spoken || is_half || is_repeated || is_known || is_hour)
    });
    to.unmatched = outputs;
}
