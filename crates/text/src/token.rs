//! Words, spaces and symbols: the form in which a sentence and its translation are edited.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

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

    pub fn is_space(&self) -> bool {
        self.kind == Kind::Space
    }

    /// Whether this is a word or a number that the model reads or wrote.
    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word && !self.kept
    }

    /// Whether this is such a word with no digit in it.
    pub fn is_lettered(&self) -> bool {
        self.is_word() && !self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// Whether this is more than a space or punctuation.
    pub fn is_content(&self) -> bool {
        self.kind == Kind::Word || self.kept
    }

    pub fn is_symbol(&self, symbols: &str) -> bool {
        self.kind == Kind::Symbol && symbols.contains(&self.text)
    }

    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
    }
}

pub const QUOTES: &str = "\"'“”‘’„«»";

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

/// Soft hyphens, zero-width spaces, direction marks and the byte order mark.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}'
    )
}

pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2300}'..='\u{23FF}' | '\u{2600}'..='\u{27BF}' | '\u{2B00}'..='\u{2BFF}' | '\u{1F000}'..='\u{1FAFF}')
        || matches!(c, '\u{200D}' | '\u{FE0F}' | '\u{E0020}'..='\u{E007F}')
}

/// Scripts written without spaces, in which each letter counts as a word.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{E00}'..='\u{EFF}' | '\u{3040}'..='\u{9FFF}')
}

fn is_word_character(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit()
}

fn length_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

/// Whether `joint` belongs to the word or number: "don't", "1,250.50", "10 000".
fn joins(word: &str, joint: char, rest: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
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
            is_grouped && digits_before() <= 3 && length_of(rest, is_digit) == 3
        }
        _ => is_invisible(joint) && rest.starts_with(is_word_character),
    }
}

fn word_length(text: &str) -> usize {
    let continues = |c| (is_word_character(c) && !is_unspaced(c)) || is_combining_mark(c);
    let mut end = length_of(text, continues);
    while let Some(joint) = text[end..].chars().next() {
        let rest = &text[end + joint.len_utf8()..];
        if !joins(&text[..end], joint, rest) {
            break;
        }
        end += joint.len_utf8() + length_of(rest, continues);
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
            c if c.is_whitespace() => (Kind::Space, length_of(rest, is_blank)),
            c if is_word_character(c) && is_unspaced(c) => (Kind::Word, c.len_utf8()),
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
