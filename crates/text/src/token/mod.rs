//! Words, spaces and symbols: the form in which a sentence and its translation are edited.

mod lex;

use std::ops::Range;

use crate::chars::{Chars, STOPS, is_digit};
use crate::script::is_unspaced;

pub use lex::{lex, lex_output};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Letters and digits, or a literal such as an address.
    Word,
    Space,
    Symbol,
    /// An HTML element that is copied from the input whole.
    Element,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// Bytes in the input. Empty for what the model wrote.
    pub span: Range<usize>,
    /// Whether the token goes around the model.
    pub kept: bool,
}

impl Token {
    pub fn written(kind: Kind, text: &str) -> Self {
        Self {
            kind,
            text: text.to_owned(),
            span: 0..0,
            kept: false,
        }
    }

    /// The token as if it stood, with no width, at this byte of the input.
    pub fn at(self, byte: usize) -> Self {
        Self {
            span: byte..byte,
            ..self
        }
    }

    pub fn space() -> Self {
        Self::written(Kind::Space, " ")
    }

    pub fn keep(&mut self) {
        self.kept = true;
    }

    pub fn is_space(&self) -> bool {
        self.kind == Kind::Space
    }

    /// Whether this is a word or a number that the model reads or wrote.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word && !self.kept
    }

    /// Whether this is such a word with no digit in it.
    pub fn is_lettered(&self) -> bool {
        self.is_word() && !self.text.contains(is_digit)
    }

    /// Whether this is more than a space or punctuation.
    pub fn is_content(&self) -> bool {
        self.kind == Kind::Word || self.kept
    }

    pub fn is_symbol(&self, symbols: &str) -> bool {
        self.kind == Kind::Symbol && symbols.contains(&self.text)
    }

    pub fn is_stop(&self) -> bool {
        self.is_symbol(STOPS)
    }

    /// Whether this is a letter of a script without spaces, and so may be less than a word.
    pub fn is_unspaced(&self) -> bool {
        self.text.starts_with(is_unspaced)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_capital()
    }
}

pub const DOUBLE_QUOTES: &str = "\"“”";
pub const QUOTES: &str = "\"'“”‘’„«»「」『』";

/// The input bytes from the first of `tokens` to the last.
pub fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens
        .first()
        .zip(tokens.last())
        .map_or(0..0, |(first, last)| first.span.start..last.span.end)
}

pub fn text_of(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text.as_str()).collect()
}
