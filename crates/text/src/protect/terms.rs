//! The caller's own terms, which are kept or given a fixed translation.

use std::collections::BTreeMap;
use std::ops::Bound;

use crate::casing::capitalised;
use crate::token::{Kind, Token, span_of, text_of};

type Terms = BTreeMap<String, String>;

/// The length and the entry of the longest term that opens `tokens` once they are `spelled`.
fn longest<'a>(
    tokens: &[Token],
    terms: &'a Terms,
    spelled: fn(&str) -> String,
) -> Option<(usize, (&'a String, &'a String))> {
    let mut text = String::new();
    let mut longest = None;
    for (index, token) in tokens.iter().enumerate() {
        let word = spelled(if token.is_space() { " " } else { &token.text });
        text += &word;
        let mut candidates =
            terms.range::<str, _>((Bound::Included(text.as_str()), Bound::Unbounded));
        match candidates.next() {
            Some(entry) if *entry.0 == text => longest = Some((index + 1, entry)),
            Some((term, _)) if term.starts_with(&text) => {}
            _ => break,
        }
    }
    longest
}

/// Parts "Acme's" into "Acme" and "'s" where that reveals a term.
fn part_possessives(tokens: Vec<Token>, terms: &Terms) -> Vec<Token> {
    let mut parted = Vec::with_capacity(tokens.len());
    for token in tokens {
        match token.text.strip_suffix("'s").filter(|stem| {
            token.is_word()
                && terms
                    .keys()
                    .any(|term| term.ends_with(stem) && !stem.is_empty())
        }) {
            Some(stem) => parted.extend([
                Token {
                    text: stem.to_owned(),
                    ..token.clone()
                },
                Token::written(Kind::Symbol, "'").at(token.span.end),
                Token::written(Kind::Word, "s").at(token.span.end),
            ]),
            None => parted.push(token),
        }
    }
    parted
}

/// Makes each term one kept token that holds its translation, and says whether any text changed.
/// A term in lower case also matches with capitals.
pub fn apply(tokens: &mut Vec<Token>, terms: &Terms) -> bool {
    if terms.is_empty() {
        return false;
    }
    let source = part_possessives(std::mem::take(tokens), terms);
    let mut rest = source.as_slice();
    let mut changed = false;
    while let Some(first) = rest.first() {
        let exact = longest(rest, terms, str::to_owned);
        let folded = longest(rest, terms, str::to_lowercase)
            .filter(|folded| exact.is_none_or(|exact| folded.0 > exact.0));
        let Some((length, (term, translation))) = folded.or(exact).filter(|_| !first.is_space())
        else {
            tokens.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        let (matched, after) = rest.split_at(length);
        changed |= term != translation;
        let text = match folded {
            _ if term == translation => text_of(matched),
            Some(_) if first.is_capitalised() => capitalised(translation),
            _ => translation.clone(),
        };
        tokens.push(Token {
            kind: Kind::Word,
            text,
            span: span_of(matched),
            kept: true,
        });
        rest = after;
    }
    changed
}
