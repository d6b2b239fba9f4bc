//! Dates that read two ways, and months and weekdays that change in translation.

use super::cues::Cues;
use super::patterns::Patterns;
use super::wording::{Word, Wording, folded};
use crate::chars::is_digit;
use crate::finding::quoted;
use crate::language::Language;
use crate::token::{Token, span_of, text_of};
use crate::{Finding, Verdict};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// The first two numbers of `text`, if it is a date that may open with either.
fn day_and_month(text: &str, is_announced: bool) -> Option<[usize; 2]> {
    let separator = text
        .chars()
        .find(|&c| !is_digit(c))
        .filter(|&c| "/.-".contains(c))?;
    let fields: Vec<&str> = text.split(separator).collect();
    let is_date = match fields[..] {
        // "3/4" is a fraction too, and "1.2.10" a version.
        [first, _] => separator == '/' && (is_announced || first.starts_with('0')),
        [_, _, year] if !year.chars().all(is_digit) => false,
        [first, second, year] if year.len() == 2 => {
            separator != '.' || is_announced || first.len() + second.len() == 4
        }
        [_, _, year] => year.len() == 4,
        _ => false,
    };
    let month = |field: &str| {
        field
            .parse()
            .ok()
            .filter(|month| field.len() <= 2 && (1..=12).contains(month))
    };
    let (first, second) = (month(fields[0])?, month(fields.get(1)?)?);
    (is_date && first != second).then_some([first, second])
}

/// Only English has both orders. A date with dots shows its readers that it is in the other one.
pub fn ambiguous(source: &Wording, target: &Language) -> Option<Finding> {
    let has_both_orders = |cues: &Cues| !cues.date_openers.is_empty();
    let may_mislead = |date: &str| {
        has_both_orders(source.cues) || (has_both_orders(Cues::of(target)) && !date.contains('.'))
    };
    let is_numeric = |token: &Token| token.text.starts_with(is_digit) || token.is_symbol("/-");
    let mut previous = "";
    for run in source
        .tokens
        .chunk_by(|a, b| is_numeric(a) && is_numeric(b))
    {
        if !is_numeric(&run[0]) {
            previous = if run[0].is_word() {
                &run[0].text
            } else {
                previous
            };
            continue;
        }
        let text = text_of(run);
        let is_announced = source.cues.date_openers.has(&folded(previous));
        if let Some([first, second]) =
            day_and_month(&text, is_announced).filter(|_| may_mislead(&text))
        {
            let message = format!(
                "{} can be {} {second} or {first} {}. Write the month as a word.",
                quoted(&text),
                MONTHS[first - 1],
                MONTHS[second - 1],
            );
            return Some(Finding::new(
                "ambiguous-date",
                Verdict::Check,
                message,
                span_of(run),
            ));
        }
    }
    None
}

/// A month or weekday that is gone, or a month that the translator gave to "the 24th".
pub fn changed(source: &Wording, output: &Wording) -> Option<Finding> {
    let has = |side: &Wording, names: &Patterns| side.lettered().any(|word| names.has(&word.text));
    let has_number = |side: &Wording, number: usize| {
        let mut fields = side
            .words
            .iter()
            .flat_map(|word| word.text.split(['.', '/', '-']));
        fields.any(|field| field.parse() == Ok(number))
    };
    let finding = |message, span| Finding::new("date-changed", Verdict::Check, message, span);
    let months = || source.cues.months.iter().zip(&output.cues.months);
    let weekdays = source.cues.weekdays.iter().zip(&output.cues.weekdays);

    for (name, written) in months().chain(weekdays) {
        // "May I" opens a sentence, and "may" has no capital inside one.
        let stated = source
            .lettered()
            .find(|word| name.has(&word.text) && source.is_name(word));
        let is_kept = |word: &Word| output.words.iter().any(|other| other.text == word.text);
        if let Some(word) = stated.filter(|word| !has(output, written) && !is_kept(word)) {
            let (span, name) = source.cite(std::slice::from_ref(word));
            return Some(finding(
                format!("The translation does not seem to say {name}."),
                span,
            ));
        }
    }
    let follows_day = |names: &Patterns| {
        let mut near = output.words.windows(3);
        near.any(|near| {
            // "24. Juni", "24 juin"
            let day = if near[1].text == "." {
                &near[0]
            } else {
                &near[1]
            };
            names.has(&near[2].text) && day.text.starts_with(is_digit)
        })
    };
    let is_invented = |&(at, (name, written)): &(usize, (&Patterns, &Patterns))| {
        follows_day(written) && !has(source, name) && !has_number(source, at + 1)
    };
    let (month, _) = months().enumerate().find(is_invented)?;
    let message = format!(
        "The translation says {}, which the text does not.",
        MONTHS.get(month)?
    );
    Some(finding(message, span_of(source.tokens)))
}
