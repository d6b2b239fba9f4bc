//! The sentences within a line that is reported as one.

use crate::language::Language;
use crate::split;
use crate::token::{Token, text_of};

fn is_stop(token: &Token) -> bool {
    token.is_stop() && token.text != "…"
}

/// The index of the token at which each sentence but the first starts.
pub fn sentence_starts(tokens: &[Token], language: &Language) -> Vec<usize> {
    let last_word = tokens.iter().rposition(Token::is_lettered).unwrap_or(0);
    if !tokens[..last_word].iter().any(is_stop) {
        return Vec::new();
    }
    let text = text_of(tokens);
    let mut ends = split::sentence_ends(&text, language).peekable();
    let mut starts = Vec::new();
    let (mut at, mut follows_stop) = (0, false);
    for (index, token) in tokens[..=last_word].iter().enumerate() {
        if ends.next_if(|&end| end <= at).is_some() && follows_stop {
            starts.push(index);
        }
        at += token.text.len();
        follows_stop = is_stop(token) || (follows_stop && !token.is_word());
    }
    starts
}
