//! Cuts text into tokens.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Kind, Token};
use crate::chars::{Chars, is_blank, is_digit, is_invisible};
use crate::script::is_unspaced;

fn is_word_character(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit()
}

/// Whether `joint` belongs to the word or number: "don't", "1,250.50", "10 000".
fn joins(word: &str, joint: char, rest: &str) -> bool {
    let digits_before = || {
        word.chars()
            .rev()
            .take(4)
            .take_while(|&c| is_digit(c))
            .count()
    };
    match joint {
        '\'' | '’' | '´' => (1..=2).contains(
            &rest
                .chars()
                .take(3)
                .take_while(|c| c.is_alphabetic())
                .count(),
        ),
        '.' | ',' => digits_before() > 0 && rest.starts_with(is_digit),
        ' ' | '\u{A0}' | '\u{202F}' => {
            let is_grouped = word.starts_with(|c| matches!(c, '1'..='9'))
                && word.chars().all(|c| is_digit(c) || c == joint);
            is_grouped && digits_before() <= 3 && rest.run_length(is_digit) == 3
        }
        // Persian and Indic words have joiners inside.
        '\u{200C}' | '\u{200D}' => !word.is_ascii() && rest.starts_letter(),
        _ => is_invisible(joint) && rest.starts_with(is_word_character),
    }
}

fn word_length(text: &str) -> usize {
    let continues = |c| (is_word_character(c) && !is_unspaced(c)) || is_combining_mark(c);
    let mut end = text.run_length(continues);
    while let Some(joint) = text[end..].chars().next() {
        let rest = &text[end + joint.len_utf8()..];
        if !joins(&text[..end], joint, rest) {
            break;
        }
        end += joint.len_utf8() + rest.run_length(continues);
    }
    end
}

/// A word in the one spelling that models know best.
fn plain_word(word: &str) -> String {
    let letters = word.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
        '’' | '´' => '\'',
        c if c.is_whitespace() => ' ',
        c => c,
    });
    if word.is_ascii() {
        letters.collect()
    } else {
        letters.nfc().collect()
    }
}

/// The tokens of `text`, with spans in `text`. A space keeps only whether it may break.
pub fn lex(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (kind, length) = match first {
            c if c.is_whitespace() => (Kind::Space, rest.run_length(is_blank)),
            c if is_unspaced(c) => {
                let marks = rest[c.len_utf8()..].run_length(is_combining_mark);
                (Kind::Word, c.len_utf8() + marks)
            }
            c if is_word_character(c) => (Kind::Word, word_length(rest)),
            c => (Kind::Symbol, c.len_utf8()),
        };
        let text = match (kind, &rest[..length]) {
            (Kind::Word, word) => plain_word(word),
            (Kind::Space, space) if !matches!(space, "\u{A0}" | "\u{202F}") => " ".to_owned(),
            (_, other) => other.to_owned(),
        };
        if !is_invisible(first) {
            tokens.push(Token {
                kind,
                text,
                span: at..at + length,
                kept: false,
            });
        }
        at += length;
    }
    tokens
}

/// The tokens of what a model wrote.
pub fn lex_output(text: &str) -> Vec<Token> {
    lex(text)
        .into_iter()
        .map(|token| Token {
            span: 0..0,
            ..token
        })
        .collect()
}
