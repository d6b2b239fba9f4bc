//! Whether each number arrived with its unit, currency or frequency.

mod mention;
mod spoken;

use super::wording::{Word, Wording};
use crate::chars::is_digit;
use crate::token::span_of;
use crate::{Finding, Verdict};
use mention::{Mention, mentions};

const CHANGED: &str = "quantity-changed";
const LOST: &str = "unit-lost";
const INVENTED: &str = "unit-invented";
/// Units that a language may leave out: "she is 84", "at 5".
const UNDERSTOOD: [&str; 3] = ["hour", "year", "times"];
const OF_TIME: [&str; 9] = [
    "second", "minute", "hour", "day", "night", "week", "month", "year", "times",
];
/// Units whose names are everyday words too, and only count after a number.
const EVERYDAY: [&str; 10] = [
    "foot", "yard", "stone", "cup", "tablet", "drop", "degree", "tonne", "penny", "cent",
];

/// Whether the source's `mention` states a quantity, unlike "one day" or "wait a minute".
fn is_quantity(mention: &Mention, source: &Wording) -> bool {
    let (words, cues) = (&source.words, source.cues);
    let own = &words[mention.words.clone()];
    let unit = &words[mention.at].text;
    // The names of units are listed loosely where a language has rules as a target alone.
    if cues.cardinals.is_empty() {
        let has_digits = own.iter().any(|word| word.text.starts_with(is_digit));
        return has_digits
            && !mention.is_any(&["alternate", "year"])
            && !source.language.clock.has(unit);
    }
    let is_idiom =
        |word: &Word| word.text == "one" && mention.is_any(&["day", "night", "times", "second"]);
    let is_counted = own
        .iter()
        .any(|word| source.is_number(word) && !is_idiom(word));
    let is_rate = || {
        let before = &words[..mention.at];
        let counts = |word: &Word| source.is_number(word) || cues.self_counting.has(&word.text);
        matches!(before, [earlier @ .., rate] if cues.rates.has(&rate.text)
            && !mention.is_any(&["times", "second"])
            && earlier.iter().rev().take(4).any(counts))
    };
    let is_measure = unit.len() > 3 && !mention.is_any(&OF_TIME) && !mention.is_any(&EVERYDAY);
    let is_name = own.len() > 1 && own.iter().all(|word| source.is_name(word));
    !is_name && (is_counted || is_measure || cues.self_counting.has(unit) || is_rate())
}

fn fault(
    wanted: &Mention,
    stated: &[Mention],
    written: &[Mention],
    source: &Wording,
) -> Option<Finding> {
    let alike = || written.iter().filter(|other| other.has_unit_of(wanted));
    if alike().any(|other| other.has_amount_of(wanted)) {
        return None;
    }
    let is_explained = |other: &Mention| {
        (stated.iter()).any(|stated| stated.has_unit_of(other) && stated.has_amount_of(other))
    };
    let is_new = |other: &Mention| !stated.iter().any(|stated| stated.has_unit_of(other));
    let has_other_unit = written
        .iter()
        .any(|other| other.has_amount_of(wanted) && is_new(other));
    let is_free = |other: &Mention| other.amounts.is_empty() || wanted.amounts.is_empty();
    let is_age =
        (source.words.get(wanted.words.end)).is_some_and(|next| source.cues.ages.has(&next.text));
    if !has_other_unit && (alike().any(is_free) || (is_age && alike().all(is_explained))) {
        return None;
    }
    let (span, name) = source.cite(&source.words[wanted.words.clone()]);
    let (code, verdict, message) = if has_other_unit {
        (
            CHANGED,
            Verdict::Poor,
            format!("{name} has another unit in the translation."),
        )
    } else if alike().all(is_explained) {
        (
            LOST,
            Verdict::Check,
            format!("The translation does not seem to say {name}."),
        )
    } else {
        (
            CHANGED,
            Verdict::Check,
            format!("{name} has another number in the translation."),
        )
    };
    Some(Finding::new(code, verdict, message, span))
}

/// A measure or a currency on a number that had none.
fn invented(
    stated: &[Mention],
    written: &[Mention],
    source: &Wording,
    output: &Wording,
) -> Option<Finding> {
    let is_invented = |mention: &&Mention| {
        let words = &output.words[mention.words.clone()];
        let unit = &output.words[mention.at].text;
        let is_stated = |word: &Word| source.words.iter().any(|stated| stated.text == word.text);
        words
            .iter()
            .any(|word| word.text.starts_with(is_digit) && is_stated(word))
            && !mention.is_any(&UNDERSTOOD)
            && !stated.iter().any(|stated| stated.has_unit_of(mention))
            && !is_stated(&output.words[mention.at])
            && (unit.len() > 1 || !unit.starts_with(char::is_alphabetic))
    };
    let mention = written.iter().find(is_invented)?;
    let message = format!(
        "The translation gives a number the unit “{}”, which the text does not.",
        mention.units[0]
    );
    Some(Finding::new(
        INVENTED,
        Verdict::Check,
        message,
        span_of(source.tokens),
    ))
}

pub fn check(source: &Wording, output: &Wording) -> Vec<Finding> {
    if source.cues.units.is_empty() || output.cues.units.is_empty() {
        return Vec::new();
    }
    let (stated, written) = (mentions(source), mentions(output));
    let quantities = stated
        .iter()
        .filter(|mention| is_quantity(mention, source) && !mention.is_written_out(output));
    let mut findings: Vec<_> = quantities
        .filter_map(|wanted| fault(wanted, &stated, &written, source))
        .collect();
    if findings.is_empty() {
        findings.extend(invented(&stated, &written, source, output));
        findings.extend(spoken::lost(source, output));
    }
    findings
}
