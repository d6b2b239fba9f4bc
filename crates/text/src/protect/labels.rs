//! The labels that stand in for kept text.

use std::ops::Range;

use crate::Vocabulary;
use crate::chars::Chars;
use crate::language::Language;
use crate::token::Token;

/// A way to write labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    prefix: &'static str,
    first: usize,
    suffix: &'static str,
}

/// Gives a counted noun its plural. Romanian would put "de" after a number that ends in 20 or more.
pub const COUNT: Style = Style::new("", 413, "");
/// Best first. Where a model loses one style, it often keeps another.
pub const STYLES: [Style; 4] = [
    Style::new("X", 1, ""),
    Style::new("ZX", 1, ""),
    Style::new("", 7341, ""),
    Style::new("[", 1, "]"),
];

impl Style {
    const fn new(prefix: &'static str, first: usize, suffix: &'static str) -> Self {
        Self {
            prefix,
            first,
            suffix,
        }
    }

    /// The style with this number among those that `vocabulary` can write, or else the best.
    pub fn nth(number: usize, vocabulary: &dyn Vocabulary) -> Self {
        let mut usable = STYLES.into_iter().filter(|style| {
            let label = style.label(style.first);
            vocabulary.round_trips(&label) && vocabulary.writes(&label)
        });
        usable.nth(number).unwrap_or(STYLES[0])
    }

    fn label(self, number: usize) -> String {
        format!("{}{number}{}", self.prefix, self.suffix)
    }

    /// This style's labels that do not occur in `text`, which is in capitals.
    pub fn labels(self, text: &str) -> impl Iterator<Item = String> {
        (self.first..)
            .map(move |number| self.label(number))
            .filter(|label| !text.contains(label))
    }

    pub fn is_number(self) -> bool {
        self.prefix.is_empty()
    }

    /// The label of this style around the `digits` of `text`, which is in capitals.
    pub fn around(self, text: &str, digits: &Range<usize>) -> Option<Range<usize>> {
        let is_label = text[..digits.start].ends_with(self.prefix)
            && text[digits.end..].starts_with(self.suffix);
        is_label.then(|| digits.start - self.prefix.len()..digits.end + self.suffix.len())
    }
}

/// Whether the kept `run` of `tokens` counts the word after it: "%d files", "of {1} files".
pub fn is_count(tokens: &[Token], run: &Range<usize>, language: &Language) -> bool {
    let ([kept], [space, noun, ..]) = (&tokens[run.clone()], &tokens[run.end..]) else {
        return false;
    };
    let text = kept.text.as_str();
    let is_placeholder = text.starts_with(['%', '{', '$'])
        && !text.starts_with("{%")
        && !text.trim_start_matches(['$', '%', '{']).contains('{');
    let is_numeric = (text.starts_with('%') && text.ends_with(['d', 'i', 'u']))
        || text
            .chars()
            .all(|c| c.is_ascii_digit() || "., ".contains(c));
    let names_count = || {
        text.split(|c: char| !c.is_alphabetic())
            .any(|name| language.counts.has(name) || name.ends_with("Count"))
    };
    let is_nameless = !text.has_letter() && run.start > 0 && noun.text.ends_with('s');
    space.is_space()
        && noun.is_lettered()
        && !language.function.has(&noun.text)
        && (is_numeric || (is_placeholder && (is_nameless || names_count())))
}
