//! Reads a sentence into tokens, setting its literals and its markup apart.

use std::ops::Range;

use crate::flat::{Excerpt, mark, shifted};
use crate::language::Language;
use crate::markup::{Pair, markdown};
use crate::protect::enclosed::{self, Enclosure};
use crate::protect::patterns;
use crate::split::MAX_SENTENCE_BYTES;
use crate::token::{Kind, Token, is_blank, lex};

#[derive(Default)]
pub struct Reading {
    pub tokens: Vec<Token>,
    pub pairs: Vec<Pair>,
    /// Whether some markup is broken, or has its partner in another sentence.
    pub is_tangled: bool,
}

/// What each byte of a sentence is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Prose,
    Literal,
    /// Markdown, or the quotation signs of a wrapped line.
    Skipped,
    Mark,
}

/// `text` with each of `spans` overwritten by its filler, so that offsets hold.
fn blanked(text: &str, spans: impl Iterator<Item = (Range<usize>, char)>) -> String {
    let mut blanked = text.to_owned();
    for (span, filler) in spans {
        blanked.replace_range(span.clone(), &filler.to_string().repeat(span.len()));
    }
    blanked
}

/// The role of each byte, and the Markdown pairs.
fn roles(text: &str, is_html: bool, language: &Language) -> (Vec<Role>, Vec<Pair>) {
    // Only a run with no gap at all stays this long, even with the tags around a sentence.
    if text.len() > 3 * MAX_SENTENCE_BYTES && !text.contains(mark::is_any) {
        return (vec![Role::Literal; text.len()], Vec::new());
    }
    let enclosed = enclosed::find(text);
    // A placeholder may be part of an address; other enclosures end one.
    let fillers = enclosed
        .iter()
        .flat_map(|(span, enclosure)| match enclosure {
            Enclosure::Placeholder => vec![
                (span.start..span.start + 1, 'x'),
                (span.start + 1..span.end, '+'),
            ],
            Enclosure::LinkTarget(open) => vec![(*open..open + 1, ' '), (span.clone(), ' ')],
            _ => vec![(span.clone(), ' ')],
        });
    let unenclosed = blanked(text, fillers);
    let shaped = patterns::find(&unenclosed, language);

    let mut roles = vec![Role::Prose; text.len()];
    for span in enclosed.iter().map(|(span, _)| span).chain(&shaped) {
        roles[span.clone()].fill(Role::Literal);
    }
    if is_html {
        text.match_indices(mark::is_any)
            .for_each(|(at, mark)| roles[at..at + mark.len()].fill(Role::Mark));
        return (roles, Vec::new());
    }
    let pairs = markdown::pairs(
        text,
        &blanked(&unenclosed, shaped.into_iter().map(|span| (span, ' '))),
        &enclosed,
    );
    for (at, _) in text
        .match_indices('\n')
        .filter(|(at, _)| roles[*at] == Role::Prose)
        .collect::<Vec<_>>()
    {
        let quoting = text[at..].len() - text[at + 1..].trim_start_matches([' ', '>']).len();
        roles[at + 1..at + quoting].fill(Role::Skipped);
    }
    for span in pairs.iter().flat_map(|pair| [&pair.open, &pair.close]) {
        roles[span.clone()].fill(Role::Skipped);
    }
    (roles, pairs)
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

    /// Adds `token`, whose span counts from `start`, and mends a word that markup or a margin broke.
    fn push_prose(&mut self, token: Token, start: usize, excerpt: Excerpt, language: &Language) {
        let range = shifted(token.span.clone(), start);
        let before = &excerpt.text[..range.start];
        let token = Token {
            span: excerpt.origin(range),
            ..token
        };
        if let [.., word, hyphen, space] = self.tokens.as_slice() {
            let is_wrapped = || before[before.trim_end_matches(is_blank).len()..].contains('\n');
            if word.is_lettered()
                && hyphen.is_symbol("-")
                && space.is_space()
                && token.is_lettered()
                && is_wrapped()
            {
                let are_words = [word, &token]
                    .iter()
                    .all(|half| language.lexicon.is_ordinary(&half.text));
                let is_one_word = language
                    .lexicon
                    .knows(&format!("{}{}", word.text, token.text))
                    || (!are_words && !token.is_capitalised());
                self.tokens
                    .truncate(self.tokens.len() - if is_one_word { 2 } else { 1 });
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
}
