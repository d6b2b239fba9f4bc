//! Chooses the stretches of a sentence that the model reads. The tokens around them are copied.

use std::ops::Range;

use crate::Setup;
use crate::language::{Language, has};
use crate::protect::patterns::is_emoticon;
use crate::protect::stand_ins::{Masked, Style};
use crate::token::{Kind, Token, is_emoji};

/// Room for the longest stand-ins, and for markers.
const SPARE_SHARE: usize = 8;

pub fn find(tokens: &[Token], setup: &Setup, language: &Language) -> Vec<Range<usize>> {
    let mut cuts = vec![0];
    cuts.extend(after_task_label(tokens, language));
    cuts.extend(
        (cuts[cuts.len() - 1]..tokens.len())
            .filter(|&index| parts_clauses(tokens, index, language)),
    );
    cuts.push(tokens.len());

    let mut pending: Vec<_> = cuts.windows(2).rev().map(|pair| pair[0]..pair[1]).collect();
    let mut parts = Vec::new();
    while let Some(range) = pending.pop() {
        let range = trimmed(tokens, range);
        let part = &tokens[range.clone()];
        if !part
            .iter()
            .any(|token| token.is_lettered() && token.text.len() > 1)
        {
            continue;
        }
        match fits(part, setup) {
            false if part.len() > 1 => {
                let cut = range.start + best_cut(part, language);
                pending.extend([cut..range.end, range.start..cut]);
            }
            _ => parts.push(range),
        }
    }
    parts
}

fn fits(part: &[Token], setup: &Setup) -> bool {
    let limit = setup.max_tokens - setup.max_tokens / SPARE_SHARE;
    let has_stand_ins = part.iter().any(|token| token.kept);
    // No token is shorter than a byte.
    (!has_stand_ins && part.iter().map(|token| token.text.len()).sum::<usize>() < limit)
        || setup
            .vocabulary
            .count(&Masked::new(part.to_vec(), || Style::for_attempt(0, setup.vocabulary)).text)
            <= limit
}

/// The end of an opening such as "summarize:", which a model would take for an order.
fn after_task_label(tokens: &[Token], language: &Language) -> Option<usize> {
    let first = tokens.iter().find(|token| token.is_content())?;
    let colon = tokens
        .iter()
        .take(12)
        .position(|token| token.is_symbol(":"))?;
    (has(&language.tasks, &first.text) && !tokens[colon - 1].text.starts_with(char::is_numeric))
        .then_some(colon + 1)
}

fn is_picture(token: &Token) -> bool {
    token.kind == Kind::Symbol && (token.text.contains(is_emoji) || is_emoticon(&token.text))
}

/// Whether an emoji at `index` stands between clauses like a comma, and is no word of either.
fn parts_clauses(tokens: &[Token], index: usize, language: &Language) -> bool {
    if !is_picture(&tokens[index]) {
        return false;
    }
    let before: Vec<_> = tokens[..index]
        .iter()
        .rev()
        .filter(|token| token.is_word())
        .take(2)
        .collect();
    let after: Vec<_> = tokens[index..]
        .iter()
        .filter(|token| token.is_word())
        .take(2)
        .collect();
    let leans = |word: &Token| has(&language.joining, &word.text);
    match (before.as_slice(), after.as_slice()) {
        ([last, ..], []) => !leans(last),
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
    let is_inner = range.end < tokens.len();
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
            || (is_inner && tokens[end - 1].is_symbol(",;:")))
    {
        end -= 1;
    }
    start..end
}

/// The strongest clause boundary near the middle of `part`, which has two tokens or more.
fn best_cut(part: &[Token], language: &Language) -> usize {
    let strength = |at: usize| {
        let opens_clause = part
            .get(at + 1)
            .is_some_and(|next| has(&language.clauses, &next.text));
        match &part[at - 1] {
            last if last.is_symbol("。，、；") => 5,
            _ if !part[at].is_space() => 0,
            last if last.is_symbol(".!?;") => 6,
            last if last.is_symbol(":–—") || (last.is_symbol(",") && opens_clause) => 5,
            last if last.is_symbol(",") => 4,
            _ if opens_clause => 3,
            last if has(&language.joining, &last.text) => 1,
            _ => 2,
        }
    };
    let margin = (part.len() / 6).max(1);
    (margin..=part.len() - margin)
        .max_by_key(|&at| (strength(at), part.len() - at.abs_diff(part.len() / 2)))
        .unwrap_or(1)
}
