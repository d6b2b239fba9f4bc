//! Reads a sentence into tokens, setting its literals and its markup apart.

mod roles;

use std::ops::Range;

use crate::chars::is_blank;
use crate::flat::{Excerpt, mark, shifted};
use crate::language::Language;
use crate::markup::Pair;
use crate::protect::patterns;
use crate::script::ends_unspaced;
use crate::token::{Kind, Token, lex};
use roles::{Role, roles};

#[derive(Default)]
pub struct Reading {
    pub tokens: Vec<Token>,
    pub pairs: Vec<Pair>,
    /// Whether some markup is broken, or has its partner in another sentence.
    pub is_tangled: bool,
}

impl Reading {
    pub fn new(excerpt: Excerpt, language: &Language) -> Self {
        let (roles, pairs) = roles(excerpt.text, excerpt.flat.is_some(), language);
        let in_input = |pair: Pair| {
            Pair::new(
                shifted(pair.open, excerpt.start),
                shifted(pair.close, excerpt.start),
            )
        };
        let mut reading = Self {
            pairs: pairs.into_iter().map(in_input).collect(),
            ..Self::default()
        };
        let mut open_tags = Vec::new();
        let whole = excerpt.origin(0..excerpt.text.len());
        let mut start = 0;
        for run in roles.chunk_by(|a, b| a == b) {
            let range = start..start + run.len();
            let text = &excerpt.text[range.clone()];
            start = range.end;
            match run[0] {
                Role::Prose => lex(text)
                    .into_iter()
                    .for_each(|token| reading.push_prose(token, range.start, excerpt, language)),
                Role::Literal => {
                    let kind = if patterns::is_emoticon(text) {
                        Kind::Symbol
                    } else {
                        Kind::Word
                    };
                    reading.tokens.push(Token {
                        kind,
                        text: text.to_owned(),
                        span: excerpt.origin(range),
                        kept: true,
                    });
                }
                Role::Mark => text.char_indices().for_each(|(at, mark)| {
                    let span = excerpt.origin(shifted(at..at + mark.len_utf8(), range.start));
                    reading.push_mark(mark, span, &mut open_tags, whole.start);
                }),
                Role::Skipped => {}
            }
        }
        reading.pairs.extend(
            open_tags
                .into_iter()
                .map(|open| Pair::new(open, whole.end..whole.end)),
        );
        let is_one_sided =
            |pair: &Pair| pair.open.is_empty() || pair.close == (whole.end..whole.end);
        reading.is_tangled |= reading.pairs.iter().any(is_one_sided);
        reading
    }

    /// Tags pair by position, not by name, so that broken ones keep their order.
    fn push_mark(
        &mut self,
        mark: char,
        span: Range<usize>,
        open_tags: &mut Vec<Range<usize>>,
        start: usize,
    ) {
        self.is_tangled |= mark == mark::STRAY;
        match mark {
            mark::OPEN => open_tags.push(span),
            mark::CLOSE | mark::STRAY => self
                .pairs
                .push(Pair::new(open_tags.pop().unwrap_or(start..start), span)),
            mark::SILENT => self.pairs.push(Pair::new(span.clone(), span.end..span.end)),
            _ => self.tokens.push(Token {
                kind: Kind::Element,
                text: mark.to_string(),
                span,
                kept: true,
            }),
        }
    }

    /// Adds `token`, whose span counts from `start`, and mends a word broken before it.
    fn push_prose(&mut self, token: Token, start: usize, excerpt: Excerpt, language: &Language) {
        let range = shifted(token.span.clone(), start);
        let before = &excerpt.text[..range.start];
        let token = Token {
            span: excerpt.origin(range),
            ..token
        };
        if token.is_lettered() && before[before.trim_end_matches(is_blank).len()..].contains('\n') {
            self.undo_hyphenation(&token, language);
            // In a script without spaces, a line break is none either.
            if token.is_unspaced() && language.is_unspaced() && ends_unspaced(before.trim_end()) {
                self.tokens.pop_if(|last| last.is_space());
            }
        }
        match self.tokens.last_mut() {
            Some(last) if last.is_space() && token.is_space() => last.span.end = token.span.end,
            Some(last)
                if last.is_word()
                    && token.is_word()
                    && last.text.is_ascii()
                    && token.text.is_ascii() =>
            {
                last.text += &token.text;
                last.span.end = token.span.end;
            }
            _ => self.tokens.push(token),
        }
    }

    /// Drops the line break after a hyphen, and the hyphen too if `next` completes one word.
    fn undo_hyphenation(&mut self, next: &Token, language: &Language) {
        let lexicon = language.lexicon;
        if let [.., word, hyphen, space] = self.tokens.as_slice()
            && word.is_lettered()
            && hyphen.is_symbol("-")
            && space.is_space()
        {
            let is_compound = next.is_capitalised()
                || (lexicon.is_ordinary(&word.text) && lexicon.is_ordinary(&next.text));
            let is_one_word = !is_compound || lexicon.knows(&format!("{}{}", word.text, next.text));
            self.tokens
                .truncate(self.tokens.len() - 1 - usize::from(is_one_word));
        }
    }
}
