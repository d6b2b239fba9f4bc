//! Whether the whole source was translated, and no more.

use crate::finding::quoted;
use crate::language::{Language, has};
use crate::token::{Token, span_of};
use crate::{Ending, Finding, Verdict};

/// Letters by which a short text may differ from its translation, beyond any ratio.
const SLACK: usize = 12;

/// About the number of letters. A sign of a script without spaces stands for several.
fn size(tokens: &[Token]) -> usize {
    let letters = tokens
        .iter()
        .filter(|token| token.is_word())
        .flat_map(|token| token.text.chars());
    letters.map(|c| if c.len_utf8() > 2 { 3 } else { 1 }).sum()
}

fn length(source: &[Token], output: &[Token], ending: Ending) -> Option<Finding> {
    let (wanted, written) = (size(source), size(output));
    let (code, verdict, message) = match ending {
        Ending::LengthCap => (
            "length-cap",
            Verdict::Poor,
            "The translation reached the length limit and is cut off.",
        ),
        _ if written == 0 || 3 * written + SLACK < wanted => (
            "too-short",
            Verdict::Poor,
            "Most of the text is missing from the translation.",
        ),
        _ if 5 * written / 3 + SLACK < wanted => (
            "too-short",
            Verdict::Check,
            "The translation is so short that some of the text may be missing.",
        ),
        _ if written > 2 * wanted + 2 * SLACK => (
            "too-long",
            Verdict::Check,
            "The translation is so long that it may add something.",
        ),
        _ => return None,
    };
    Some(Finding::new(code, verdict, message, span_of(source)))
}

fn untranslated(source: &[Token], output: &[Token], [from, to]: [&Language; 2]) -> Option<Finding> {
    let words = source.iter().filter(|token| {
        token.is_word() && token.text.len() > 1 && token.text.starts_with(char::is_alphabetic)
    });
    // Names are rightly copied.
    let is_ordinary = |&(index, word): &(usize, &Token)| {
        word.text.starts_with(char::is_lowercase)
            || (index == 0 && from.lexicon.is_ordinary(&word.text))
    };
    let ordinary: Vec<&Token> = words
        .enumerate()
        .filter(is_ordinary)
        .map(|(_, word)| word)
        .collect();
    let is_copied = |word: &str| {
        output
            .iter()
            .any(|written| written.is_word() && written.text.eq_ignore_ascii_case(word))
    };
    let is_shared = |word: &str| {
        has(&to.function, word) || (to.lexicon.knows(word) && !has(&from.function, word))
    };
    let left: Vec<Token> = ordinary
        .iter()
        .filter(|word| is_copied(&word.text) && !is_shared(&word.text))
        .map(|&word| word.clone())
        .collect();

    let is_much =
        2 * left.len() > ordinary.len() || (left.len() >= 3 && 4 * left.len() >= ordinary.len());
    let has_phrase = left.len() >= 3 && left.iter().any(|word| has(&from.function, &word.text));
    if !is_much && !has_phrase {
        return None;
    }
    let verdict = if left.len() >= 4 && 4 * left.len() >= 3 * ordinary.len() {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    let list: Vec<_> = left.iter().map(|word| word.text.as_str()).collect();
    Some(Finding::new(
        "untranslated",
        verdict,
        format!(
            "These words were left as they are: {}.",
            quoted(&list.join(" "))
        ),
        span_of(&left),
    ))
}

pub fn check(
    source: &[Token],
    output: &[Token],
    ending: Ending,
    languages: [&Language; 2],
) -> impl Iterator<Item = Finding> {
    length(source, output, ending)
        .into_iter()
        .chain(untranslated(source, output, languages))
}
