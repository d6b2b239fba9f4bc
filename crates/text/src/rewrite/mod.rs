//! Respells what a translator is known to misread. Each new token keeps the span of the old ones.

pub mod digits;
mod numbers;
mod times;
pub mod typing;

use crate::Finding;
use crate::language::Language;
use crate::meaning::cues::Cues;
use crate::token::{Kind, Token, span_of};

/// How many tokens to replace, and by what word.
type Replacement = (usize, String);

/// Writes long numbers in digits and times on the 24-hour clock. Says whether anything changed.
pub fn quantities(
    tokens: &mut Vec<Token>,
    language: &Language,
    findings: &mut Vec<Finding>,
) -> bool {
    let cues = Cues::of(language);
    if cues.cardinals.is_empty() {
        return false;
    }
    let has_times = replace(tokens, |before, rest| times::read(before, rest, cues));
    let mut doubt = None;
    let has_numbers = replace(tokens, |before, rest| {
        let (length, digits) = numbers::read(rest, cues)?;
        doubt =
            (doubt.take()).or_else(|| numbers::ambiguous(before, &rest[..length], &digits, cues));
        Some((length, digits))
    });
    findings.extend(doubt);
    has_numbers || has_times
}

/// Asks `read` at each word, with the tokens before it and those from it on.
fn replace(
    tokens: &mut Vec<Token>,
    mut read: impl FnMut(&[Token], &[Token]) -> Option<Replacement>,
) -> bool {
    let (mut rewritten, mut has_changed) = (Vec::with_capacity(tokens.len()), false);
    let mut rest = &tokens[..];
    while let Some(first) = rest.first() {
        let found = first.is_word().then(|| read(&rewritten, rest)).flatten();
        has_changed |= found.is_some();
        let length = found.as_ref().map_or(1, |(length, _)| *length);
        rewritten.push(found.map_or_else(
            || first.clone(),
            |(_, text)| Token {
                span: span_of(&rest[..length]),
                ..Token::written(Kind::Word, &text)
            },
        ));
        rest = &rest[length..];
    }
    *tokens = rewritten;
    has_changed
}

/// Reads tokens a word at a time. A copy is a place to come back to.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    tokens: &'a [Token],
    /// How many tokens have been read.
    at: usize,
}

impl<'a> Cursor<'a> {
    fn new(tokens: &'a [Token]) -> Self {
        Self { tokens, at: 0 }
    }

    /// Takes the next token, after any space or hyphen, if `read` makes something of its lower case.
    fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let gap = self.tokens.get(self.at)?;
        let at = self.at + usize::from(gap.is_space() || gap.is_symbol("-"));
        let token = self.tokens.get(at).filter(|token| !token.kept)?;
        let value = read(&token.text.to_lowercase())?;
        self.at = at + 1;
        Some(value)
    }

    fn skip(&mut self, words: &[&str]) -> bool {
        self.take(|word| words.contains(&word).then_some(()))
            .is_some()
    }

    /// Stays where it is unless `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }
}
