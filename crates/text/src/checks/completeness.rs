//! Whether the whole source was translated, and no more.

use crate::finding::quoted;
use crate::language::{Language, has};
use crate::token::{Token, span_of};
use crate::{Ending, Finding, Verdict};

pub const UNTRANSLATED: &str = "untranslated";
pub const TOO_SHORT: &str = "too-short";
pub const TOO_LONG: &str = "too-long";
pub const LENGTH_CAP: &str = "length-cap";
/// Letters by which a short text may differ from its translation, beyond any ratio.
const SLACK: usize = 10;

/// About the number of letters. A sign of a script without spaces stands for several.
fn size(tokens: &[Token]) -> usize {
    let letters = tokens
        .iter()
        .filter(|token| token.is_word())
        .flat_map(|token| token.text.chars());
    letters.map(|c| if c.len_utf8() > 2 { 3 } else { 1 }).sum()
}

fn length(
    source: &[Token],
    output: &[Token],
    ending: Ending,
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    let (wanted, written) = (size(source), size(output));
    // Four fifths of the usual length, or three fifths of the source's if that is not known.
    let least = from
        .length
        .zip(to.length)
        .map_or(3 * wanted / 5, |(from, to)| 4 * wanted * to / (5 * from));
    let (code, verdict, message) = match ending {
        Ending::LengthCap => (
            LENGTH_CAP,
            Verdict::Poor,
            "The translation reached the length limit and is cut off.",
        ),
        _ if written == 0 || 3 * written + 2 * SLACK < wanted => (
            TOO_SHORT,
            Verdict::Poor,
            "Most of the text is missing from the translation.",
        ),
        _ if written + SLACK < least => (
            TOO_SHORT,
            Verdict::Check,
            "The translation is so short that some of the text may be missing.",
        ),
        _ if written > 2 * wanted + 3 * SLACK => (
            TOO_LONG,
            Verdict::Check,
            "The translation is so long that it may add something.",
        ),
        _ => return None,
    };
    Some(Finding::new(code, verdict, message, span_of(source)))
}

/// The source's ordinary words, and those of them that stand in the output as they were.
fn copied<'a>(
    source: &'a [Token],
    output: &[Token],
    [from, to]: [&Language; 2],
) -> (usize, Vec<&'a Token>) {
    let is_word = |token: &&Token| token.is_word() && token.text.starts_with(char::is_alphabetic);
    let (words, written): (Vec<_>, Vec<_>) = (
        source.iter().filter(is_word).collect(),
        output.iter().filter(is_word).collect(),
    );
    // Names are rightly copied, and so is the "of" between two of their words.
    let is_ordinary = |at: usize| {
        words[at].text.len() > 1
            && words[at].text.contains(char::is_lowercase)
            && (!words[at].is_capitalised()
                || (at == 0 && from.lexicon.is_ordinary(&words[at].text)))
    };
    let ordinary: Vec<usize> = (0..words.len()).filter(|&at| is_ordinary(at)).collect();
    // In a longer sentence, a word that gained a capital has become a loan word.
    let is_same = |word: &Token, other: &Token| {
        word.text == other.text
            || (ordinary.len() <= 3 && word.text.eq_ignore_ascii_case(&other.text))
    };
    let is_pair_copied = |at: usize| {
        words.get(at + 1).is_some_and(|next| {
            !next.is_capitalised()
                && written
                    .windows(2)
                    .any(|pair| is_same(words[at], pair[0]) && is_same(next, pair[1]))
        })
    };
    let is_left = |&&at: &&usize| match has(&from.function, &words[at].text) {
        _ if has(&to.function, &words[at].text) => false,
        true => {
            is_pair_copied(at)
                || (at > 0
                    && is_ordinary(at - 1)
                    && !has(&from.function, &words[at - 1].text)
                    && is_pair_copied(at - 1))
        }
        false => {
            written.iter().any(|other| is_same(words[at], other))
                && !to.lexicon.knows(&words[at].text)
        }
    };
    (
        ordinary.len(),
        ordinary
            .iter()
            .filter(is_left)
            .map(|&at| words[at])
            .collect(),
    )
}

fn untranslated(source: &[Token], output: &[Token], languages: [&Language; 2]) -> Option<Finding> {
    let (ordinary, left) = copied(source, output, languages);
    let function_words = left
        .iter()
        .filter(|word| has(&languages[0].function, &word.text))
        .count();
    let is_much = 2 * left.len() > ordinary || (left.len() >= 3 && 4 * left.len() >= ordinary);
    let has_phrase = left.len() >= 3 && (1..left.len()).contains(&function_words);
    if !is_much && !has_phrase {
        return None;
    }
    let verdict = if left.len() >= 4 && 4 * left.len() >= 3 * ordinary {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    let list: Vec<_> = left.iter().map(|word| word.text.as_str()).collect();
    Some(Finding::new(
        UNTRANSLATED,
        verdict,
        format!(
            "These words were left as they are: {}.",
            quoted(&list.join(" "))
        ),
        left[0].span.start..left[left.len() - 1].span.end,
    ))
}

/// Words of the source's language that the model made up.
fn strayed(source: &[Token], output: &[Token], [from, to]: [&Language; 2]) -> Option<Finding> {
    let is_foreign =
        |word: &Token| has(&from.function, &word.text) && !has(&to.function, &word.text);
    let mut runs =
        output.split(|token| !token.is_space() && (!token.is_lettered() || token.is_capitalised()));
    let has_strayed = runs.any(|run| run.iter().filter(|word| is_foreign(word)).count() >= 3);
    let message = format!("Some of the translation is in {}.", from.name);
    has_strayed.then(|| Finding::new(UNTRANSLATED, Verdict::Check, message, span_of(source)))
}

pub fn check(
    source: &[Token],
    output: &[Token],
    ending: Ending,
    languages: [&Language; 2],
) -> impl Iterator<Item = Finding> {
    length(source, output, ending, languages).into_iter().chain(
        untranslated(source, output, languages).or_else(|| strayed(source, output, languages)),
    )
}
