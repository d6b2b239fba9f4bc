//! Sentence boundaries within a block.

use std::ops::Range;

use super::stops::{self, first_word, last_word};
use crate::chars::{Chars, STOPS, is_blank, is_digit, is_emoji};
use crate::flat::mark;
use crate::language::Language;
use crate::protect::enclosed;
use crate::script::{is_unspaced, is_wide_sign};

const SEPARATORS: [char; 3] = ['|', '•', '·'];

/// What the next bytes of a block do.
enum Step {
    Within(usize),
    /// They end a sentence.
    End(usize),
    /// They lie between two.
    Gap(usize),
}

impl Step {
    fn new(length: usize, ends: bool) -> Self {
        if ends {
            Self::End(length)
        } else {
            Self::Within(length)
        }
    }
}

fn is_stop(c: char) -> bool {
    STOPS.contains(c)
}

fn is_closer(c: char) -> bool {
    "\"'”’»)]*_~」』）】》".contains(c) || mark::is_closing(c) || c == mark::SILENT
}

/// The length of the quotation marks, emoji or footnote that open `text`.
fn trailer_length(text: &str) -> usize {
    let digits = text
        .strip_prefix('[')
        .map_or(0, |rest| rest.run_length(is_digit));
    if digits > 0 && text[1 + digits..].starts_with(']') {
        return digits + 2;
    }
    text.run_length(|c| {
        is_emoji(c) || is_closer(c) || c == mark::ELEMENT || "¹²³⁴⁵⁶⁷⁸⁹⁰".contains(c)
    })
}

/// The length of a mark that opens quotations in some languages, and closes one here, before a
/// space: „so“, »so« and « so ».
fn closing_quote_length(text: &str) -> usize {
    let after = (text.strip_prefix(['“', '‘', '«', '‹'])).or_else(|| {
        text.strip_prefix([' ', '\u{A0}', '\u{202F}'])?
            .strip_prefix('»')
    });
    let after = after.filter(|after| !after.starts_with(|c| !is_blank(c) && !mark::is_any(c)));
    after.map_or(0, |after| text.len() - after.len())
}

/// Whether a stop with no space after it ends a sentence, as in Chinese and Japanese.
fn wide_stop_ends(before: &str, ending: &str, after: &str) -> bool {
    let is_wide = ending.starts_with(is_wide_sign)
        || (ending.starts_with(['!', '?'])
            && before.ends_with(is_unspaced)
            && after.starts_with(is_unspaced));
    // 「はい。」と言った is one sentence.
    let goes_on = ending.contains(['」', '』', '）'])
        && after.starts_with(|c| "とっがをのはにも".contains(c));
    is_wide && !goes_on
}

fn at_stop(before: &str, rest: &str, language: &Language) -> Step {
    let mut length = rest.run_length(|c| is_stop(c) || is_closer(c));
    while let more @ 1.. = trailer_length(&rest[length..]) {
        length += more;
    }
    // In English, a lone "»" leads on to a link.
    if !language.lexicon.is_thorough() {
        length += closing_quote_length(&rest[length..]);
    }
    let (ending, after) = rest.split_at(length);
    match wide_stop_ends(before, ending, after) || stops::ends(before, ending, after, language) {
        true => Step::End(length + after.run_length(|c| c == ' ' || is_emoji(c))),
        false => Step::Within(length),
    }
}

/// Emoji stand for a full stop when a word with a needless capital follows.
fn at_emoji(before: &str, rest: &str, language: &Language) -> Step {
    let (emoji, after) = rest.split_at(rest.run_length(is_emoji));
    let (word, next) = (last_word(before.trim_end_matches(' ')), first_word(after).0);
    let is_noun = word.len() < 2 || language.joining.has(word);
    let is_plain = language.lexicon.is_ordinary(next) || language.function.has(next);
    let has_capital = after.trim_start_matches(is_blank).starts_capital();
    Step::new(emoji.len(), !is_noun && is_plain && has_capital)
}

/// Finds boxes side by side, as in `<span>Price</span><span>Total</span>`.
fn at_end_tag(before: &str, rest: &str) -> Step {
    let (tags, after) = rest.split_at(rest.run_length(|c| c == mark::CLOSE));
    let opens_box =
        after.starts_with(mark::OPEN) && after.trim_start_matches(mark::OPEN).starts_capital();
    Step::new(
        tags.len(),
        opens_box && before.ends_with(char::is_lowercase),
    )
}

fn at_space(rest: &str, has_columns: bool) -> Step {
    let (gap, after) = rest.split_at(rest.run_length(is_blank));
    let is_wide = gap.contains('\t') || (gap.contains("   ") && !after.starts_small());
    Step::new(
        gap.len(),
        has_columns && is_wide && !gap.contains(['\n', '\r']),
    )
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
        let (before, rest) = text.split_at(at);
        let touches = |c| !is_blank(c);
        let is_inside_word =
            || before.ends_with(touches) && rest[first.len_utf8()..].starts_with(touches);
        let step = match first {
            c if c.is_ascii_alphanumeric() => Step::Within(1),
            c if is_blank(c) => at_space(rest, has_columns),
            c if is_stop(c) => at_stop(before, rest, language),
            c if is_emoji(c) => at_emoji(before, rest, language),
            mark::CLOSE => at_end_tag(before, rest),
            c if SEPARATORS.contains(&c) && !is_inside_word() => Step::Gap(c.len_utf8()),
            c => Step::Within(c.len_utf8()),
        };
        let (length, end) = match step {
            Step::Within(length) => (length, None),
            Step::End(length) => (length, Some(at + length)),
            Step::Gap(length) => (length, Some(at)),
        };
        at += length;
        if let Some(end) = end {
            sentences.push(start..end);
            start = at;
        }
    }
    sentences.push(start..text.len());
    sentences
}
