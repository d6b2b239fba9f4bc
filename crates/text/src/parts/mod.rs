//! Chooses the stretches of a sentence that the model reads. The tokens around them are copied.

mod clauses;
mod ornaments;
mod sentences;

use std::ops::Range;

use crate::Setup;
use crate::chars::{Chars, is_digit};
use crate::language::Language;
use crate::protect::stand_ins::Masked;
use crate::token::{DOUBLE_QUOTES, Token};
use clauses::{Boundary, strongest};
use ornaments::{emoji_parts_clauses, trimmed};
pub use sentences::sentence_starts;

/// One in this many tokens is left for longer stand-ins, and for markers.
const SPARE_SHARE: usize = 8;
/// Beyond this many tokens, models start to drop clauses without a sign.
const COMFORTABLE_TOKENS: usize = 72;
/// In words, spaces and signs.
const LONGEST_LABEL: usize = 9;
/// Words, spaces and signs below which clauses are too short to be translated apart.
const SHORTEST_DIVIDED: usize = 14;

pub fn find(tokens: &[Token], setup: &Setup) -> Vec<Range<usize>> {
    let language = Language::of(setup.source);
    let is_cut = |&at: &usize| {
        follows_label(tokens, at, language) || emoji_parts_clauses(tokens, at, language)
    };
    let mut cuts = vec![0];
    cuts.extend((1..tokens.len()).filter(is_cut).chain([tokens.len()]));

    let mut pending: Vec<_> = cuts.windows(2).rev().map(|pair| pair[0]..pair[1]).collect();
    let mut parts = Vec::new();
    while let Some(range) = pending.pop() {
        let Some(part) = readable(tokens, range) else {
            continue;
        };
        match cut_if_long(&tokens[part.clone()], setup).map(|cut| part.start + cut) {
            Some(cut) => pending.extend([cut..part.end, part.start..cut]),
            None => parts.push(part),
        }
    }
    parts
}

/// `part` in smaller pieces, for a model that dropped or copied some of it: its sentences, the
/// inside of a quotation, or its two main clauses. Without any, it stays as it is.
pub fn smaller(tokens: &[Token], part: Range<usize>, language: &Language) -> Vec<Range<usize>> {
    let Range { start, end } = part;
    let starts = sentence_starts(&tokens[start..end], language);
    if !starts.is_empty() {
        let cuts = [vec![0], starts, vec![part.len()]].concat();
        let sentences = cuts.windows(2).map(|pair| start + pair[0]..start + pair[1]);
        return sentences
            .filter_map(|range| readable(tokens, range))
            .collect();
    }
    let is_quote = |&at: &usize| tokens[at].is_symbol(DOUBLE_QUOTES) && !tokens[at].kept;
    if (start..end).filter(is_quote).eq([start, end - 1]) {
        return Vec::from_iter(readable(tokens, start + 1..end - 1));
    }
    match strongest(&tokens[start..end], language) {
        Some((boundary, cut))
            if boundary >= Boundary::Conjunction && part.len() >= SHORTEST_DIVIDED =>
        {
            let halves = [start..start + cut, start + cut..end].into_iter();
            halves.filter_map(|half| readable(tokens, half)).collect()
        }
        _ => vec![part],
    }
}

/// `range` without its ornaments, if it has a word to translate.
fn readable(tokens: &[Token], range: Range<usize>) -> Option<Range<usize>> {
    // A model copies a short label that ends in a colon, such as "Last name:".
    let sheds_punctuation = range.end < tokens.len() || range.len() <= LONGEST_LABEL;
    let range = trimmed(tokens, range, sheds_punctuation);
    let is_word = |token: &Token| token.is_lettered() && token.text.len() > 1;
    tokens[range.clone()].iter().any(is_word).then_some(range)
}

/// Where to divide `part`: between clauses if it is long, and anywhere if it is too long.
fn cut_if_long(part: &[Token], setup: &Setup) -> Option<usize> {
    let limit = setup.max_tokens - setup.max_tokens / SPARE_SHARE;
    // No token is shorter than a byte, so most parts need no counting.
    let most_tokens = |token: &Token| match token.text.len() {
        _ if token.kept => 8,
        _ if token.is_space() => 0,
        length => length + 1,
    };
    if part.iter().map(most_tokens).sum::<usize>() <= limit {
        return None;
    }
    let shown = Masked::new(part.to_vec(), 0, setup).text;
    let count = setup.vocabulary.count(&shown);
    if count <= limit.min(COMFORTABLE_TOKENS) {
        return None;
    }
    let (boundary, cut) = strongest(part, Language::of(setup.source))?;
    (count > limit || boundary >= Boundary::Comma).then_some(cut)
}

/// Whether `index` follows a label that is better translated alone: one that a model would take
/// for an order ("summarize:"), or one before nothing but kept text ("Error: {message}").
fn follows_label(tokens: &[Token], index: usize, language: &Language) -> bool {
    let (before, after) = tokens.split_at(index);
    let ([.., last, colon], [next, ..]) = (before, after) else {
        return false;
    };
    if !last.is_word() || !colon.is_symbol(":：") || next.text.starts_with(is_digit) {
        return false;
    }
    let label = &before[..index - 1];
    let is_small = label.len() <= 3 && label[0].text.starts_small();
    let mut last_words = label.iter().rev().take(LONGEST_LABEL);
    let names_task = last_words.any(|word| language.tasks.has(&word.text));
    let only_kept = || !after.iter().any(Token::is_word) && after.iter().any(|token| token.kept);
    is_small || names_task || (label.len() <= LONGEST_LABEL && only_kept())
}
