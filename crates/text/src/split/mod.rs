//! Finds sentences. All that lies between them is layout, which is copied.

mod lines;
mod markers;
mod sentences;
mod stops;
mod verbatim;

use std::ops::Range;

use crate::chars::{Chars, is_blank};
use crate::flat::{mark, shifted};
use crate::language::Language;
pub use markers::continuation_length;

/// Beyond this, text is no sentence, and is divided so that the work on each piece is bounded.
pub const MAX_SENTENCE_BYTES: usize = 8 << 10;
/// How many marks may lie between a sentence and a tag that belongs to it.
const MAX_MARKS_SKIPPED: usize = 32;

pub fn plain_text(text: &str, language: &Language) -> Vec<Range<usize>> {
    let blocks = lines::blocks(text, language).into_iter();
    blocks
        .flat_map(|range| block(text, range, true, language))
        .collect()
}

/// The sentences of `range`, in which a line break is only a space.
/// `has_columns`: tabs and wide gaps part sentences.
pub fn block(
    text: &str,
    range: Range<usize>,
    has_columns: bool,
    language: &Language,
) -> Vec<Range<usize>> {
    let body = without_marker(text, range.clone());
    let pieces = sentences::split(&text[body.clone()], has_columns, language).into_iter();
    tidy(text, range, pieces.map(|piece| shifted(piece, body.start)))
}

/// The byte after each sentence of `text`.
pub fn sentence_ends(text: &str, language: &Language) -> impl Iterator<Item = usize> + use<> {
    sentences::split(text, false, language)
        .into_iter()
        .map(|sentence| sentence.end)
}

/// `text` as one sentence, without its outer layout.
pub fn single(text: &str) -> Vec<Range<usize>> {
    tidy(
        text,
        0..text.len(),
        [without_marker(text, 0..text.len())].into_iter(),
    )
}

/// `range` as one sentence just as it is, or as none if it cannot be one.
pub fn whole(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let is_sentence = range.len() <= MAX_SENTENCE_BYTES && text[range.clone()].has_letter();
    Vec::from_iter(is_sentence.then_some(range))
}

fn is_layout(c: char) -> bool {
    is_blank(c) || mark::is_layout(c)
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text[range.clone()].trim_start_matches(is_layout);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(is_layout).len()
}

fn without_marker(text: &str, range: Range<usize>) -> Range<usize> {
    let range = trimmed(text, range);
    range.start + markers::marker_length(&text[range.clone()])..range.end
}

fn tidy(
    text: &str,
    block: Range<usize>,
    pieces: impl Iterator<Item = Range<usize>>,
) -> Vec<Range<usize>> {
    let mut sentences: Vec<Range<usize>> = Vec::new();
    for mut piece in pieces {
        while !piece.is_empty() {
            piece = trimmed(text, piece);
            let cut = piece.start + bounded_length(&text[piece.clone()]);
            let sentence = trimmed(text, piece.start..cut);
            piece.start = cut;
            if text[sentence.clone()].contains(|c| !is_blank(c) && !mark::is_any(c)) {
                let floor = sentences.last().map_or(block.start, |last| last.end);
                sentences.push(with_its_tags(text, sentence, floor..block.end));
            }
        }
    }
    sentences
}

/// The length of the first piece of `text` that is short enough, unless it is one long word.
fn bounded_length(text: &str) -> usize {
    if text.len() <= MAX_SENTENCE_BYTES {
        return text.len();
    }
    let limit = text.floor_char_boundary(MAX_SENTENCE_BYTES);
    let is_gap = |c| is_blank(c) || mark::is_any(c);
    let after_clause = [". ", "; ", ", ", "，", "、"].iter().find_map(|end| {
        let at = text[..limit].rfind(end).filter(|&at| at > limit / 2)?;
        Some(at + end.trim_end().len())
    });
    let at_gap = || {
        text[..limit]
            .rfind(is_gap)
            .or_else(|| text.find(is_gap))
            .unwrap_or(text.len())
    };
    after_clause.unwrap_or_else(at_gap)
}

/// Widens `sentence` over the tags next to it whose partners are inside it.
fn with_its_tags(text: &str, sentence: Range<usize>, bounds: Range<usize>) -> Range<usize> {
    let (mut unopened, mut unclosed) = (0, 0);
    for c in text[sentence.clone()].chars() {
        match c {
            mark::OPEN => unclosed += 1,
            c if mark::is_closing(c) && unclosed > 0 => unclosed -= 1,
            c if mark::is_closing(c) => unopened += 1,
            _ => {}
        }
    }
    let before = text[bounds.start..sentence.start].chars().rev();
    let after = text[sentence.end..bounds.end].chars();
    sentence.start - reach(before, mark::OPEN, unopened)
        ..sentence.end + reach(after, mark::CLOSE, unclosed)
}

/// The bytes of `outside` that hold up to `count` of the `wanted` mark, and no other tag or word.
fn reach(outside: impl Iterator<Item = char>, wanted: char, count: usize) -> usize {
    let passable = |&c: &char| c == wanted || is_blank(c) || matches!(c, mark::SILENT | mark::VOID);
    let ends = outside
        .take(count + MAX_MARKS_SKIPPED)
        .take_while(passable)
        .scan(0, |length, c| {
            *length += c.len_utf8();
            Some((c, *length))
        });
    ends.filter(|(c, _)| *c == wanted)
        .take(count)
        .last()
        .map_or(0, |(_, length)| length)
}
