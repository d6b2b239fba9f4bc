//! Times of day. Translators miscount "11:30 pm", and take "half past" word by word.

use super::numbers::below_hundred;
use super::{Cursor, Replacement};
use crate::chars::{Chars, is_digit};
use crate::meaning::cues::Cues;
use crate::token::Token;

const HALF_DAY: u64 = 12 * 60;

struct Time {
    /// Since twelve o'clock. The quarter to twelve is 705.
    minutes: u64,
    /// Whether the hour that was named is twelve, and the time is before it.
    is_before_twelve: bool,
    is_afternoon: Option<bool>,
    /// Whether it is plainly a time even without "am" or "pm".
    is_spoken: bool,
}

fn is_afternoon(mark: &str) -> Option<bool> {
    ["am", "pm"]
        .iter()
        .position(|known| *known == mark)
        .map(|at| at == 1)
}

/// "pm" or "p.m.", whose last stop may end the sentence too.
fn half_of_day(cursor: &mut Cursor) -> Option<bool> {
    let dotted = |cursor: &mut Cursor| {
        let half = cursor.take(|letter| is_afternoon(&format!("{letter}m")))?;
        (cursor.skip(&["."]) && cursor.skip(&["m"])).then_some(())?;
        if cursor.tokens[cursor.at..].iter().any(Token::is_content) {
            cursor.skip(&["."]);
        }
        Some(half)
    };
    cursor.take(is_afternoon).or_else(|| cursor.attempt(dotted))
}

/// Digits, with any "pm" that is written onto them, or the "p" of "p.m.".
fn digits(cursor: &mut Cursor) -> Option<(String, Option<bool>)> {
    let (number, mark) = cursor.take(|word| {
        let (number, mark) = word.split_at(word.run_length(|c| is_digit(c) || c == '.'));
        (!number.is_empty()).then(|| (number.to_owned(), mark.to_owned()))
    })?;
    if mark.is_empty() {
        return Some((number, None));
    }
    let is_dotted = mark.len() == 1 && cursor.skip(&["."]) && cursor.skip(&["m"]);
    if is_dotted && cursor.tokens[cursor.at..].iter().any(Token::is_content) {
        cursor.skip(&["."]);
    }
    let half = is_afternoon(&if is_dotted { mark + "m" } else { mark })?;
    Some((number, Some(half)))
}

/// The hour and the minutes of "5", "5:30", "5.30pm" or "five thirty".
fn clock(cursor: &mut Cursor, cues: &Cues) -> Option<(u64, u64, Option<bool>)> {
    if let Some(hour) = below_hundred(cursor, cues) {
        let minutes = cursor.attempt(|cursor| {
            let least = if cursor.skip(&["oh"]) { 1 } else { 10 };
            below_hundred(cursor, cues).filter(|&minutes| minutes >= least)
        });
        return Some((hour, minutes.unwrap_or(0), None));
    }
    let (mut number, mut half) = digits(cursor)?;
    if half.is_none() && cursor.skip(&[":"]) {
        let (minutes, later_half) = digits(cursor)?;
        (number, half) = (format!("{number}.{minutes}"), later_half);
    }
    let (hour, minutes) = match number.split_once('.') {
        Some(pair) => pair,
        None if number.len() > 2 => number.split_at(number.len() - 2),
        None => (&*number, "00"),
    };
    (minutes.len() == 2).then_some((hour.parse().ok()?, minutes.parse().ok()?, half))
}

/// The minutes of "half past" or "a quarter to", and whether they come before the hour.
fn offset(cursor: &mut Cursor, cues: &Cues) -> Option<(u64, bool)> {
    cursor.skip(&["a"]);
    if cursor.skip(&["quarter"]) {
        let is_before = cursor.skip(&["to"]);
        return (is_before || cursor.skip(&["past", "after"])).then_some((15, is_before));
    }
    let minutes = if cursor.skip(&["half"]) {
        30
    } else {
        below_hundred(cursor, cues)?
    };
    // "five to ten" is more often a range.
    (minutes <= 30 && cursor.skip(&["past"])).then_some((minutes, false))
}

fn time(cursor: &mut Cursor, cues: &Cues) -> Option<Time> {
    let offset = cursor.attempt(|cursor| offset(cursor, cues));
    let (hour, minutes, half) = clock(cursor, cues)?;
    if !(1..=12).contains(&hour) || minutes >= 60 || (offset.is_some() && minutes > 0) {
        return None;
    }
    let after_o_clock = |cursor: &mut Cursor| {
        if cursor.skip(&["o"]) && cursor.skip(&["'", "’"]) {
            cursor.skip(&["clock"]);
        }
        half_of_day(cursor)
    };
    let minutes = match offset {
        Some((early, true)) => hour * 60 - early,
        _ => hour % 12 * 60 + offset.map_or(minutes, |(late, _)| late),
    };
    Some(Time {
        minutes,
        is_before_twelve: hour == 12 && offset.is_some_and(|(_, is_before)| is_before),
        is_afternoon: half.or_else(|| cursor.attempt(after_o_clock)),
        is_spoken: offset.is_some(),
    })
}

/// The half of the day of the "2" in "from 2 to 4 pm", and of the "9" in "9-5pm".
fn half_from_range(
    start: &Time,
    before: &[Token],
    mut cursor: Cursor,
    cues: &Cues,
) -> Option<bool> {
    let opener = before.iter().rev().take(2).find(|token| token.is_word());
    let is_opened = opener.is_some_and(|word| cues.range_openers.has(&word.text.to_lowercase()));
    let is_dashed = cursor.tokens.get(cursor.at)?.is_symbol("-") || cursor.skip(&["-", "–"]);
    let is_joined = is_dashed || (is_opened && cursor.skip(&["to", "and", "or", "until", "till"]));
    if !is_joined {
        return None;
    }
    let end = time(&mut cursor, cues)?;
    let is_same_half = start.minutes < end.minutes;
    // A bar that is open "11-1am" or "12-2am" may have opened by day or by night.
    let is_unclear = !end.is_afternoon? && (!is_same_half || start.minutes < 60);
    (!is_unclear).then_some(end.is_afternoon? == is_same_half)
}

pub fn read(before: &[Token], tokens: &[Token], cues: &Cues) -> Option<Replacement> {
    // The minutes or seconds of a longer time.
    if matches!(before, [.., number, colon] if colon.is_symbol(":") && number.text.ends_with(is_digit))
    {
        return None;
    }
    let mut cursor = Cursor::new(tokens);
    let time = time(&mut cursor, cues)?;
    let minutes = match time
        .is_afternoon
        .or_else(|| half_from_range(&time, before, cursor, cues))
    {
        Some(half) => time.minutes + HALF_DAY * u64::from(half != time.is_before_twelve),
        None if !time.is_spoken => return None,
        None if time.minutes < 60 => time.minutes + HALF_DAY,
        None => time.minutes,
    };
    Some((cursor.at, format!("{}:{:02}", minutes / 60, minutes % 60)))
}
