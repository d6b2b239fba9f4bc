//! Numbers of several words. Translators get "eighty" right, and "eighty-four" wrong.

use std::ops::RangeBounds;

use super::{Cursor, Replacement};
use crate::chars::is_digit;
use crate::meaning::cues::Cues;
use crate::token::{Token, span_of};
use crate::{Finding, Verdict};

fn word(cursor: &mut Cursor, cues: &Cues, range: impl RangeBounds<u64>) -> Option<u64> {
    cursor.take(|word| {
        cues.cardinals
            .get(word)
            .copied()
            .filter(|value| range.contains(value))
    })
}

pub fn below_hundred(cursor: &mut Cursor, cues: &Cues) -> Option<u64> {
    let first = word(cursor, cues, ..100)?;
    let units = (first >= 20).then(|| word(cursor, cues, ..10)).flatten();
    Some(first + units.unwrap_or(0))
}

/// What `smaller` reads, perhaps times `scale` and with more of it after: "two hundred and six".
fn scaled(
    cursor: &mut Cursor,
    cues: &Cues,
    scale: u64,
    smaller: fn(&mut Cursor, &Cues) -> Option<u64>,
) -> Option<u64> {
    let article = |cursor: &mut Cursor| {
        (cursor.skip(&["a"]) && word(&mut { *cursor }, cues, scale..=scale).is_some()).then_some(1)
    };
    let count = cursor.attempt(article).or_else(|| smaller(cursor, cues))?;
    if word(cursor, cues, scale..=scale).is_none() {
        return Some(count);
    }
    let rest = cursor.attempt(|cursor| {
        cursor.skip(&["and"]);
        let rest = smaller(cursor, cues).filter(|&rest| rest < scale)?;
        // "between two hundred and three hundred" are two numbers.
        word(cursor, cues, scale..=scale).is_none().then_some(rest)
    });
    Some(count * scale + rest.unwrap_or(0))
}

fn below_thousand(cursor: &mut Cursor, cues: &Cues) -> Option<u64> {
    scaled(cursor, cues, 100, below_hundred)
}

pub fn read(tokens: &[Token], cues: &Cues) -> Option<Replacement> {
    let mut cursor = Cursor::new(tokens);
    let value = scaled(&mut cursor, cues, 1000, below_thousand)?;
    // "thirty second" is as often a length of time.
    let is_hyphenated = tokens
        .get(cursor.at)
        .is_some_and(|next| next.is_symbol("-"));
    if value % 100 >= 20
        && value % 10 == 0
        && is_hyphenated
        && let Some(ordinal) = cursor.take(|word| cues.ordinals.get(word))
    {
        return Some((cursor.at, format!("{}{ordinal}", value / 10)));
    }
    // The "one" of "twenty one-way tickets" belongs to the word after it.
    if is_hyphenated && cursor.at > 1 && tokens[cursor.at - 2].is_space() {
        return None;
    }
    // "nineteen eighty-four"
    if matches!((cursor.at, value), (1, 19 | 20))
        && let Some(year) =
            cursor.attempt(|cursor| below_hundred(cursor, cues).filter(|&year| year >= 10))
    {
        return Some((cursor.at, format!("{value}{year}")));
    }
    let is_round = cursor.at <= 3 && value % 100 == 0;
    (cursor.at > 1 && !is_round).then(|| (cursor.at, value.to_string()))
}

/// Whether the `words` that became `digits` follow another number: "seven forty-five" may be a
/// time, a price or a room.
pub fn ambiguous(before: &[Token], words: &[Token], digits: &str, cues: &Cues) -> Option<Finding> {
    let [.., first, gap] = before else {
        return None;
    };
    let is_grouped = digits.chars().all(is_digit)
        && gap.is_space()
        && cues.cardinals.contains_key(&*first.text.to_lowercase());
    let message = "This number can be read in several ways. Write it in digits.";
    let span = first.span.start..span_of(words).end;
    is_grouped.then(|| Finding::new("ambiguous-number", Verdict::Check, message, span))
}
