//! Chooses the stretches of a sentence that the model reads. The tokens around them are copied.

use std::ops::Range;

use crate::Setup;
use crate::language::{Language, has};
use crate::protect::patterns::is_emoticon;
use crate::protect::stand_ins::Masked;
use crate::token::{Kind, Token, is_emoji};

/// Room for the longest stand-ins, and for markers.
const SPARE_SHARE: usize = 8;
/// Beyond this many tokens, models start to drop clauses without a sign.
const COMFORTABLE_TOKENS: usize = 72;
/// In tokens, spaces included.
const LONGEST_LABEL: usize = 9;
/// The least strength of a boundary between clauses.
const CLAUSE: u8 = 3;
/// Tokens, spaces included, below which clauses are too short to be translated apart.
const SHORTEST_DIVIDED: usize = 14;

pub fn find(tokens: &[Token], setup: &Setup, language: &Language) -> Vec<Range<usize>> {
    let mut cuts = vec![0];
    cuts.extend((1..tokens.len()).filter(|&index| {
        follows_label(tokens, index, language) || parts_clauses(tokens, index, language)
    }));
    cuts.push(tokens.len());

    let mut pending: Vec<_> = cuts.windows(2).rev().map(|pair| pair[0]..pair[1]).collect();
    let mut parts = Vec::new();
    while let Some(range) = pending.pop() {
        let range = trimmed(tokens, range);
        let part = &tokens[range.clone()];
        if !has_words(part) {
            continue;
        }
        match cut_if_long(part, setup, language).map(|cut| range.start + cut) {
            Some(cut) => pending.extend([cut..range.end, range.start..cut]),
            None => parts.push(range),
        }
    }
    parts
}

/// `part` in smaller pieces, for a model that dropped or copied some of it: the inside of a
/// quotation, or its two main clauses. Without either, it stays as it is.
pub fn smaller(tokens: &[Token], part: Range<usize>, language: &Language) -> Vec<Range<usize>> {
    let is_quote = |at: usize| tokens[at].is_symbol("\"“”") && !tokens[at].kept;
    let pieces = match best_cut(&tokens[part.clone()], language) {
        _ if part.len() > 2
            && part
                .clone()
                .filter(|&at| is_quote(at))
                .eq([part.start, part.end - 1]) =>
        {
            vec![part.start + 1..part.end - 1]
        }
        (CLAUSE.., cut) if part.len() >= SHORTEST_DIVIDED => {
            vec![part.start..part.start + cut, part.start + cut..part.end]
        }
        _ => return vec![part],
    };
    pieces
        .into_iter()
        .map(|piece| trimmed(tokens, piece))
        .filter(|piece| has_words(&tokens[piece.clone()]))
        .collect()
}

fn has_words(part: &[Token]) -> bool {
    part.iter()
        .any(|token| token.is_lettered() && token.text.len() > 1)
}

/// Where to divide `part`: between clauses if it is long, and anywhere if it is too long.
fn cut_if_long(part: &[Token], setup: &Setup, language: &Language) -> Option<usize> {
    let limit = setup.max_tokens - setup.max_tokens / SPARE_SHARE;
    // No token is shorter than a byte, so most parts need no counting.
    let weight = |token: &Token| match token.text.len() {
        _ if token.kept => 8,
        _ if token.is_space() => 0,
        length => length + 1,
    };
    if part.len() < 2 || part.iter().map(weight).sum::<usize>() <= limit {
        return None;
    }
    let count = setup
        .vocabulary
        .count(&Masked::new(part.to_vec(), 0, setup).text);
    let (strength, cut) =
        (count > limit.min(COMFORTABLE_TOKENS)).then(|| best_cut(part, language))?;
    (count > limit || strength > CLAUSE).then_some(cut)
}

/// Whether `index` follows a label that is better translated alone: one that a model would take
/// for an order ("summarize:"), or one before nothing but kept text ("Error: {message}").
fn follows_label(tokens: &[Token], index: usize, language: &Language) -> bool {
    let (before, after) = tokens.split_at(index);
    let [label @ .., colon] = before else {
        return false;
    };
    if !colon.is_symbol(":")
        || !label.last().is_some_and(Token::is_word)
        || after
            .first()
            .is_none_or(|next| next.text.starts_with(char::is_numeric))
    {
        return false;
    }
    let is_small = label.len() <= 3 && label[0].text.starts_with(char::is_lowercase);
    let names_task = label
        .iter()
        .rev()
        .take(LONGEST_LABEL)
        .any(|word| has(&language.tasks, &word.text));
    is_small
        || names_task
        || (label.len() <= LONGEST_LABEL
            && after.iter().all(|token| !token.is_word())
            && after.iter().any(|token| token.kept))
}

fn is_picture(token: &Token) -> bool {
    token.kind == Kind::Symbol && (token.text.contains(is_emoji) || is_emoticon(&token.text))
}

/// Whether an emoji at `index` stands between clauses like a comma, and is no word of either.
fn parts_clauses(tokens: &[Token], index: usize, language: &Language) -> bool {
    const NEAR: usize = 32;
    if !is_picture(&tokens[index]) || is_picture(&tokens[index - 1]) {
        return false;
    }
    let before: Vec<_> = tokens[..index]
        .iter()
        .rev()
        .take(NEAR)
        .filter(|token| token.is_word())
        .take(2)
        .collect();
    let after: Vec<_> = tokens[index..]
        .iter()
        .take(NEAR)
        .filter(|token| token.is_word())
        .take(2)
        .collect();
    let leans = |word: &Token| has(&language.joining, &word.text);
    match (before.as_slice(), after.as_slice()) {
        ([last, ..], []) => {
            !leans(last)
                && !tokens[index..]
                    .iter()
                    .take(NEAR)
                    .any(|token| token.is_symbol("?"))
        }
        ([last, ..], [next, ..])
            if next.is_capitalised() && language.lexicon.is_ordinary(&next.text) =>
        {
            !leans(last)
        }
        ([last, _], [next, _]) => {
            !leans(last)
                && !has(&language.function, &last.text)
                && (!leans(next)
                    || has(&language.clauses, &next.text)
                        && next.text != "and"
                        && next.text != "or")
        }
        ([last], [_, _]) => !has(&language.function, &last.text),
        _ => false,
    }
}

/// `range` without ornaments, and without a quotation mark whose partner is elsewhere.
fn trimmed(tokens: &[Token], range: Range<usize>) -> Range<usize> {
    let quotes = tokens[range.clone()]
        .iter()
        .filter(|token| token.is_symbol("\"“”"))
        .count();
    // A model copies a short label that ends in a colon, such as "Last name:".
    let sheds_punctuation = range.end < tokens.len() || range.len() <= LONGEST_LABEL;
    let is_ornament = |token: &Token, beside: Option<&Token>| {
        let is_apart = is_picture(token) || beside.is_none_or(|beside| beside.kind != Kind::Word);
        token.is_space()
            || token.is_symbol("*_|=•")
            || (token.kind == Kind::Symbol
                && token.kept
                && is_apart
                && !token.text.starts_with(char::is_numeric)
                && !token.is_symbol(crate::token::QUOTES))
            || (quotes == 1 && token.is_symbol("\"“”") && !token.kept)
    };
    let Range { mut start, mut end } = range;
    while start < end
        && (is_ornament(&tokens[start], tokens.get(start + 1)) || tokens[start].is_symbol(",;>"))
    {
        start += 1;
    }
    let is_footnote =
        |at: usize| at > 0 && tokens[at].kind == Kind::Element && tokens[at - 1].is_symbol(".!?");
    while start < end
        && (is_ornament(&tokens[end - 1], None)
            || is_footnote(end - 1)
            || (sheds_punctuation && tokens[end - 1].is_symbol(",;:")))
    {
        end -= 1;
    }
    start..end
}

/// The strength and the place of the strongest boundary near the middle of `part`.
fn best_cut(part: &[Token], language: &Language) -> (u8, usize) {
    let strength = |at: usize| {
        let opens_clause = part
            .get(at + 1)
            .is_some_and(|next| has(&language.clauses, &next.text));
        match &part[at - 1] {
            last if last.is_symbol("。，、；") => 5,
            _ if !part[at].is_space() => 0,
            last if last.is_symbol(".")
                && at > 1
                && (part[at - 2].text.len() < 3 || has(&language.titles, &part[at - 2].text)) =>
            {
                1
            }
            last if last.is_symbol(".!?;") => 6,
            last if last.is_symbol(":–—") || (last.is_symbol(",") && opens_clause) => 5,
            last if last.is_symbol(",") => 4,
            _ if opens_clause => CLAUSE,
            last if has(&language.joining, &last.text) => 1,
            _ => 2,
        }
    };
    let margin = (part.len() / 6).max(1);
    (margin..=part.len() - margin)
        .max_by_key(|&at| (strength(at), part.len() - at.abs_diff(part.len() / 2)))
        .map_or((0, 1), |at| (strength(at), at))
}
