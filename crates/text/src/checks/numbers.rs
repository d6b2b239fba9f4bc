//! Whether every number arrived. One whose digits arrived with the wrong separators is mended.

use std::ops::Range;

use super::numerals::{Numeral, in_words, numerals};
use crate::finding::quoted;
use crate::language::{Language, Words, has};
use crate::token::{Kind, Token};
use crate::{Finding, Verdict};

const CHANGED: &str = "number-changed";
pub const LOST: &str = "number-lost";

/// A source or a translation.
struct Side<'a> {
    tokens: &'a [Token],
    language: &'a Language,
}

impl Side<'_> {
    /// Whether one of `words` follows `numeral` and any minutes, as "pm" does in "5:30 pm".
    fn is_followed_by(&self, numeral: &Numeral, words: &Words, reach: usize) -> bool {
        let is_letter = |c: char| c.is_alphabetic();
        let later = self.tokens[numeral.token..]
            .iter()
            .filter(|token| token.is_word())
            .take(reach + 1);
        later
            .map(|token| token.text.trim_start_matches(|c| !is_letter(c)))
            .any(|word| has(words, word))
    }

    fn is_negative(&self, numeral: &Numeral) -> bool {
        let before = &self.tokens[..numeral.token];
        matches!(before, [.., outer, sign] if sign.is_symbol("-–") && outer.kind != Kind::Word && !outer.is_symbol("-%"))
            || matches!(before, [sign] if sign.is_symbol("-"))
    }

    /// Other whole numbers that `numeral` may rightly become: 17 for "5 pm", 90 for "1990s".
    fn equivalents(&self, numeral: &Numeral) -> Vec<u64> {
        let Some(&first) = numeral.integers().first() else {
            return Vec::new();
        };
        match first {
            1..=11 if self.is_followed_by(numeral, &self.language.afternoon, 4) => vec![first + 12],
            12 if self.is_followed_by(numeral, &self.language.morning, 2) => vec![0, 24],
            1900..2100 if !numeral.is_decimal() => vec![first % 100],
            _ => Vec::new(),
        }
    }

    fn has_scale(&self) -> bool {
        self.tokens.iter().any(|token| {
            has(
                &self.language.scales,
                token.text.trim_start_matches(|c: char| !c.is_alphabetic()),
            )
        })
    }
}

/// Takes the first of `pool` that is `wanted`.
fn take<T>(pool: &mut Vec<T>, wanted: impl Fn(&T) -> bool) -> Option<T> {
    pool.iter().position(wanted).map(|at| pool.remove(at))
}

/// Pairs off numerals with the same value or digits. Gives the output's that need another spelling.
fn pair_off(
    wanted: &mut Vec<Numeral>,
    written: &mut Vec<Numeral>,
    [from, to]: [&Side; 2],
) -> Vec<(Numeral, String)> {
    let keeps_sign = |source: &Numeral, output: &Numeral| {
        !from.is_negative(source)
            || to.tokens[..output.token].iter().rev().take(2).any(|token| {
                token.is_symbol("-–") || ["minus", "moins"].contains(&token.text.as_str())
            })
    };
    wanted.retain(|source| {
        take(written, |output| {
            source.value().is_some()
                && source.value() == output.value()
                && keeps_sign(source, output)
        })
        .is_none()
    });
    let mut respelled = Vec::new();
    wanted.retain(|source| {
        let Some(output) = take(written, |output| {
            source.digits() == output.digits() && keeps_sign(source, output)
        }) else {
            return true;
        };
        // "2.5" may be a version or a section, and cannot be misread.
        let is_harmless = output.written == source.written
            && output.parts.is_none()
            && !source.written.contains([',', ' ']);
        respelled.extend(
            source
                .spelled_in(to.language)
                .filter(|_| !is_harmless)
                .map(|spelling| (output, spelling)),
        );
        false
    });
    respelled
}

/// Drops from both lists what is the same number in another form: a time, a year, a word, a scale.
fn drop_equivalents(wanted: &mut Vec<Numeral>, written: &mut Vec<Numeral>, [from, to]: [&Side; 2]) {
    let is_scaled = from.has_scale() || to.has_scale();
    let significant = |digits: String| digits.trim_matches('0').to_owned();
    let stated = numerals(from.tokens, from.language);
    let spoken = in_words(from.tokens, from.language);
    let mut allowed: Vec<u64> = stated
        .iter()
        .filter(|numeral| numeral.may_be_whole())
        .flat_map(|numeral| [numeral.integers(), from.equivalents(numeral)].concat())
        .collect();
    allowed.extend(spoken.iter().chain(&[0]));

    let mut found: Vec<u64> = written
        .iter()
        .filter(|output| !output.is_decimal())
        .flat_map(|output| [output.integers(), to.equivalents(output)].concat())
        .collect();
    found.extend(in_words(to.tokens, to.language));
    wanted.retain(|source| {
        let mut integers = source.integers();
        let equivalents = from.equivalents(source);
        if take(&mut found, |number| equivalents.contains(number)).is_some()
            || (equivalents.contains(&0) && !source.is_decimal())
        {
            integers.remove(0);
        }
        let is_padding = source.written.len() > 1;
        let has_arrived = source.may_be_whole()
            && !from.is_negative(source)
            && integers.iter().all(|&integer| {
                take(&mut found, |&number| number == integer).is_some()
                    || (integer == 0 && is_padding)
            });
        let is_rescaled = |output: &Numeral| {
            is_scaled
                && significant(output.digits()) == significant(source.digits())
                && output.digits().len().abs_diff(source.digits().len()) > 1
        };
        !has_arrived && take(written, is_rescaled).is_none()
    });
    written.retain(|output| {
        let is_spoken = is_scaled
            && spoken
                .iter()
                .any(|number| significant(number.to_string()) == significant(output.digits()));
        let is_half =
            output.value().is_some_and(|(_, decimals)| decimals == "5") && spoken.contains(&50);
        let is_known = output.integers().iter().all(|integer| {
            allowed.contains(integer) || (*integer >= 1900 && allowed.contains(&(integer % 100)))
        });
        let is_repeated = stated
            .iter()
            .any(|source| source.digits() == output.digits());
        !(is_spoken || is_half || is_repeated || (is_known && !output.is_decimal()))
    });
}

pub fn check(
    source: &[Token],
    output: &mut [Token],
    [source_language, target]: [&Language; 2],
) -> Vec<Finding> {
    let (mut wanted, mut written) = (numerals(source, source_language), numerals(output, target));
    let sides = [
        &Side {
            tokens: source,
            language: source_language,
        },
        &Side {
            tokens: output,
            language: target,
        },
    ];
    let mut respelled = pair_off(&mut wanted, &mut written, sides);
    if !wanted.is_empty() || !written.is_empty() {
        drop_equivalents(&mut wanted, &mut written, sides);
    }
    respelled.sort_by_key(|(numeral, _)| numeral.range.start);
    for (numeral, spelling) in respelled.into_iter().rev() {
        output[numeral.token]
            .text
            .replace_range(numeral.range, &spelling);
    }

    let mut invented = written.iter().map(|numeral| quoted(&numeral.written));
    let mut findings = Vec::new();
    for Numeral { token, written, .. } in &wanted {
        let (number, span) = (quoted(written), source[*token].span.clone());
        findings.push(match invented.next() {
            Some(other) => Finding::new(
                CHANGED,
                Verdict::Poor,
                format!("The number {number} became {other}."),
                span,
            ),
            None => Finding::new(
                LOST,
                Verdict::Check,
                format!("The number {number} is missing from the translation."),
                span,
            ),
        });
    }
    let message =
        |number| format!("The translation has the number {number}, which the text does not.");
    findings.extend(invented.map(|number| {
        Finding::new(
            "number-invented",
            Verdict::Check,
            message(number),
            crate::token::span_of(source),
        )
    }));
    findings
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
        && numeral.digits().len() >= 3
        && !token.text.ends_with(char::is_alphabetic)
    {
        let spelling = numeral
            .spelled_in(target)
            .unwrap_or_else(|| numeral.written.clone());
        token.text.replace_range(numeral.range.clone(), &spelling);
        token.kept = true;
    }
}
