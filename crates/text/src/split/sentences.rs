//! Sentence boundaries within a block.

use std::ops::Range;

use crate::flat::mark;
use crate::language::{Language, has};
use crate::protect::enclosed;
use crate::token::{is_blank, is_emoji};

const STOPS: [char; 4] = ['.', '!', '?', '…'];
/// Stops that need no space after them.
const FULL_WIDTH_STOPS: [char; 3] = ['。', '！', '？'];
const SEPARATORS: [char; 3] = ['|', '•', '·'];
/// No abbreviation is longer, and no more of a word is looked at.
const LOOK: usize = 32;

fn is_closer(c: char) -> bool {
    "\"'”’»)]*_~」』".contains(c) || mark::is_closing(c) || c == mark::SILENT
}

/// The word, with its inner dots, at the end of `text`.
fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(mark::is_layout);
    let letters = text
        .char_indices()
        .rev()
        .take(LOOK)
        .take_while(|(_, c)| c.is_alphanumeric() || matches!(c, '.' | '\'' | '’'));
    letters
        .last()
        .map_or("", |(at, _)| text[at..].trim_start_matches(['\'', '’']))
}

/// The first word of `text`, past any quotation marks, and what follows it.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_blank);
    let start = text
        .char_indices()
        .take(LOOK)
        .find(|(_, c)| c.is_alphanumeric())
        .map_or(0, |(at, _)| at);
    let text = &text[start..];
    let letters = text
        .char_indices()
        .take(LOOK)
        .take_while(|(_, c)| c.is_alphanumeric() || *c == '\'');
    text.split_at(letters.last().map_or(0, |(at, c)| at + c.len_utf8()))
}

/// Whether a full stop between `before` and `after` ends a sentence.
fn full_stop_ends(before: &str, after: &str, language: &Language) -> bool {
    let word = last_word(before);
    let (next, beyond) = first_word(after);
    let is_initial = |word: &str| word.chars().count() == 1 && word.starts_with(char::is_uppercase);
    let is_dotted = word.contains('.')
        && word
            .split('.')
            .all(|part| part.len() <= 2 && !part.ends_with(char::is_numeric));
    let is_capitalised = next.starts_with(char::is_uppercase);
    // In a text of capitals, only a word that cannot go on with a sentence opens one.
    let is_capitalised = is_capitalised
        && (next.len() == 1
            || next.contains(char::is_lowercase)
            || !has(&language.joining, next)
            || has(&language.determiners, next));
    let opens_sentence = is_capitalised
        && has(&language.function, next)
        && !(is_initial(next) && beyond.starts_with('.'));
    if has(&language.titles, word) && !is_initial(word) {
        // "Dr." is a title, but "ms." is a unit.
        return opens_sentence
            && !word.contains('.')
            && !word.starts_with(char::is_uppercase)
            && word != "vs";
    }
    if next.starts_with(char::is_numeric) && has(&language.numbered, word) {
        return false;
    }
    if is_initial(word) || is_dotted || has(&language.abbreviations, word) {
        let may_precede_name = word.starts_with(char::is_uppercase);
        let is_ordinary = is_capitalised && next.len() > 1 && language.lexicon.is_ordinary(next);
        // "vitamin C. Eat well" has a label, and "John F. Baker" an initial.
        let previous = before
            .trim_end_matches(mark::is_layout)
            .strip_suffix(word)
            .map_or("", |earlier| last_word(earlier.trim_end()));
        let is_label = is_initial(word)
            && previous.starts_with(char::is_lowercase)
            && !has(&language.function, previous);
        return opens_sentence
            || (is_capitalised
                && !may_precede_name
                && (is_ordinary || !language.lexicon.knows(next)))
            || (is_ordinary && is_label);
    }
    // Before a small letter, a short unknown word is more likely an abbreviation than an ending.
    !next.starts_with(char::is_lowercase)
        || word.len() > 4
        || (word.len() > 1 && language.lexicon.knows(word))
}

/// Whether the punctuation `ending`, between `before` and `after`, ends a sentence.
fn ends(before: &str, ending: &str, after: &str, language: &Language) -> bool {
    if ending.starts_with(FULL_WIDTH_STOPS) {
        return true;
    }
    let opening = after.trim_start_matches(is_blank);
    // "(...)" and "(?)" are asides.
    if opening.len() == after.len()
        || opening.starts_with([',', ';', ':', '.'])
        || before.ends_with(['(', '['])
    {
        return false;
    }
    let next = first_word(after).0;
    let is_ellipsis = ending.starts_with("..") || ending.starts_with('…');
    let is_quoted = ending.contains(|c| "\"'”’»)]".contains(c));
    let is_small = next.starts_with(char::is_lowercase);
    match ending.chars().next() {
        _ if is_small && (is_ellipsis || is_quoted) => false,
        _ if is_ellipsis => next.starts_with(char::is_uppercase) && next != "I",
        Some('.') if before.ends_with(". ") => false,
        Some('.') => full_stop_ends(before, after, language),
        // "Yahoo! is", and `"Why?" Tom asked.`
        _ if is_small => {
            !last_word(before).starts_with(char::is_uppercase)
                || language.lexicon.is_ordinary(last_word(before))
        }
        _ => !is_quoted || !names_speaker(after),
    }
}

/// Whether `text` is two words and a full stop, as in "Tom asked."
fn names_speaker(text: &str) -> bool {
    let (_, rest) = first_word(text);
    let (verb, rest) = first_word(rest);
    (verb.ends_with("ed") || verb == "said") && rest.starts_with(['.', ','])
}

fn run_length(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

/// The length of the stops that open `text`, with the quotation marks and footnotes after them.
fn ending_length(text: &str) -> usize {
    let mut length = run_length(text, |c| {
        STOPS.contains(&c) || FULL_WIDTH_STOPS.contains(&c) || is_closer(c)
    });
    loop {
        let rest = &text[length..];
        let digits = rest
            .strip_prefix('[')
            .map_or(0, |rest| run_length(rest, |c| c.is_ascii_digit()));
        let note = if digits > 0 && rest[1 + digits..].starts_with(']') {
            digits + 2
        } else {
            0
        };
        match note
            + run_length(&rest[note..], |c| {
                is_emoji(c) || is_closer(c) || c == mark::ELEMENT || "¹²³⁴⁵⁶⁷⁸⁹⁰".contains(c)
            }) {
            0 => return length,
            more => length += more,
        }
    }
}

/// The length of what opens at `at`, and the gap if a sentence ends there.
fn boundary(
    text: &str,
    at: usize,
    first: char,
    language: &Language,
) -> (usize, Option<Range<usize>>) {
    let (before, rest) = text.split_at(at);
    let capital_follows = |length: usize| {
        rest[length..]
            .trim_start_matches(is_blank)
            .starts_with(char::is_uppercase)
    };
    let end_after = |length: usize, ends: bool| (length, ends.then_some(at + length..at + length));
    if STOPS.contains(&first) || FULL_WIDTH_STOPS.contains(&first) {
        let length = ending_length(rest);
        let emoji = run_length(&rest[length..], |c| c == ' ' || is_emoji(c));
        let (ending, after) = rest.split_at(length);
        let is_end = ends(before, ending, after, language);
        end_after(if is_end { length + emoji } else { length }, is_end)
    } else if is_emoji(first) {
        let length = run_length(rest, is_emoji);
        let word = last_word(before.trim_end_matches(' '));
        let is_noun = word.len() < 2 || has(&language.joining, word);
        let next = first_word(&rest[length..]).0;
        end_after(
            length,
            !is_noun
                && capital_follows(length)
                && (language.lexicon.is_ordinary(next) || has(&language.function, next)),
        )
    } else if first == mark::CLOSE {
        // Boxes side by side, as in <span>Price</span><span>Total</span>.
        let length = run_length(rest, |c| c == mark::CLOSE);
        let next = rest[length..]
            .strip_prefix(mark::OPEN)
            .map(|next| next.trim_start_matches(mark::OPEN));
        end_after(
            length,
            before.ends_with(char::is_lowercase)
                && next.is_some_and(|next| next.starts_with(char::is_uppercase)),
        )
    } else if SEPARATORS.contains(&first) {
        let is_apart = !before.ends_with(|c| !is_blank(c))
            || !rest[first.len_utf8()..].starts_with(|c| !is_blank(c));
        (
            first.len_utf8(),
            is_apart.then_some(at..at + first.len_utf8()),
        )
    } else {
        (first.len_utf8(), None)
    }
}

/// Whether `gap`, which is white space, parts two columns.
fn parts_columns(gap: &str, after: &str) -> bool {
    !gap.contains(['\n', '\r'])
        && (gap.contains('\t') || (gap.contains("   ") && !after.starts_with(char::is_lowercase)))
}

/// The sentences of `text`, with the layout around them. `has_columns`: wide gaps part sentences.
pub fn split(text: &str, has_columns: bool, language: &Language) -> Vec<Range<usize>> {
    let mut unbreakable = enclosed::unbreakable(text).into_iter().peekable();
    let mut sentences = Vec::new();
    let (mut start, mut at) = (0, 0);
    while let Some(first) = text[at..].chars().next() {
        if let Some(span) = unbreakable.next_if(|span| span.start <= at) {
            at = at.max(span.end);
            continue;
        }
        let (length, gap) = if is_blank(first) {
            let (gap, after) = text[at..].split_at(run_length(&text[at..], is_blank));
            (
                gap.len(),
                (has_columns && parts_columns(gap, after)).then_some(at..at),
            )
        } else if first.is_ascii_alphanumeric() {
            (1, None)
        } else {
            boundary(text, at, first, language)
        };
        if let Some(gap) = gap {
            sentences.push(start..gap.start);
            start = gap.end;
        }
        at += length;
    }
    sentences.push(start..text.len());
    sentences
}
