//! Whether every number arrived. One whose digits arrived with the wrong separators is mended.

mod matching;
mod myriads;
mod numerals;
mod unlisted;
mod words;

use std::cmp::Reverse;
use std::ops::Range;

use crate::finding::quoted;
use crate::language::Language;
use crate::token::{Token, span_of};
use crate::{Finding, Verdict};
use matching::{Side, excuse_hours, excuse_invented, excuse_lost, pair_off};
use numerals::{Numeral, numerals};
pub use words::in_words;

const CHANGED: &str = "number-changed";
pub const LOST: &str = "number-lost";
const INVENTED: &str = "number-invented";

pub fn check(source: &[Token], output: &mut [Token], languages: [&Language; 2]) -> Vec<Finding> {
    let (mut from, mut to) = (
        Side::new(source, languages[0]),
        Side::new(output, languages[1]),
    );
    unlisted::excuse_months(&mut from, &to);
    unlisted::excuse_months(&mut to, &from);
    pair_off(&mut from, &mut to, |a, b| {
        a.value().is_some() && a.value() == b.value()
    });
    let misspelled = pair_off(&mut from, &mut to, |a, b| a.digits() == b.digits());
    if !from.unmatched.is_empty() || !to.unmatched.is_empty() {
        excuse_hours(&mut from, &mut to);
        excuse_lost(&mut from, &mut to);
        excuse_invented(&from, &mut to);
        unlisted::excuse(&mut from, &mut to);
    }
    let findings = findings(source, &from.unmatched, &to.unmatched);
    respell(misspelled, output, languages[1]);
    findings
}

/// The whole numbers in `tokens`, in digits or in words.
pub fn whole_numbers(tokens: &[Token], language: &Language) -> Vec<u64> {
    let written = numerals(tokens, language);
    let written = written.iter().flat_map(Numeral::integers);
    written.chain(in_words(tokens, language)).collect()
}

/// Gives the second of each pair the spelling that the first has in `target`.
fn respell(mut pairs: Vec<(Numeral, Numeral)>, output: &mut [Token], target: &Language) {
    pairs.sort_by_key(|(_, wrong)| Reverse(wrong.range.as_ref().map(|range| range.start)));
    for (source, wrong) in pairs {
        // "2.5" may be a version or a section, and cannot be misread.
        let is_harmless = wrong.written == source.written
            && wrong.parts.is_none()
            && !source.written.contains([',', ' ']);
        if let Some((range, spelling)) = wrong
            .range
            .zip(source.spelled_in(target))
            .filter(|_| !is_harmless)
        {
            output[wrong.token].text.replace_range(range, &spelling);
        }
    }
}

fn findings(source: &[Token], lost: &[Numeral], invented: &[Numeral]) -> Vec<Finding> {
    let name = |numeral: &Numeral| quoted(&numeral.written);
    let finding = |index: usize| {
        let span = lost
            .get(index)
            .map_or_else(|| span_of(source), |lost| source[lost.token].span.clone());
        let (code, verdict, message) =
            match (lost.get(index).map(name), invented.get(index).map(name)) {
                (Some(old), Some(new)) => (
                    CHANGED,
                    Verdict::Poor,
                    format!("The number {old} became {new}."),
                ),
                (Some(old), None) => (
                    LOST,
                    Verdict::Check,
                    format!("The number {old} is missing from the translation."),
                ),
                (None, new) => (
                    INVENTED,
                    Verdict::Check,
                    format!(
                        "The translation has the number {}, which the text does not.",
                        new?
                    ),
                ),
            };
        Some(Finding::new(code, verdict, message, span))
    };
    (0..).map_while(finding).collect()
}

/// The input bytes of the numbers that `findings` say were miscopied.
pub fn miscopied(findings: &[Finding]) -> impl Iterator<Item = Range<usize>> {
    findings
        .iter()
        .filter(|finding| [CHANGED, LOST].contains(&finding.code))
        .filter_map(|finding| finding.span.clone())
}

/// Sends `token` around the model in the target's spelling, if it is a long number and no more.
/// A short one was changed for a reason, such as a unit or a time, and copying it would hide that.
pub fn guard(token: &mut Token, [source, target]: [&Language; 2]) {
    if let [numeral] = numerals(std::slice::from_ref(token), source).as_slice()
        && let Some(range) = numeral.range.clone()
        && numeral.digits().len() >= 3
        && !token.text.ends_with(char::is_alphabetic)
    {
        let spelling = numeral
            .spelled_in(target)
            .unwrap_or_else(|| numeral.written.clone());
        token.text.replace_range(range, &spelling);
        token.kept = true;
    }
}
