//! One side's vocabulary.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Words;
use super::pieces::{GLUE, Piece, join, split};

/// The start, end and unknown tokens, which come before the listed ones.
pub(super) const SPECIALS: usize = 3;

#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct WordList {
    stored: Stored,
    ids: HashMap<String, u32>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Stored {
    /// Whether a word that is not listed is spelled with the longest tokens that fit.
    pub subwords: bool,
    /// The commonest first.
    pub tokens: Vec<String>,
}

impl From<Stored> for WordList {
    fn from(stored: Stored) -> Self {
        let ids = stored
            .tokens
            .iter()
            .cloned()
            .zip(SPECIALS as u32..)
            .collect();
        Self { stored, ids }
    }
}

impl From<WordList> for Stored {
    fn from(list: WordList) -> Self {
        list.stored
    }
}

impl WordList {
    /// The most characters in a subword.
    pub(super) const LONGEST: usize = 32;

    /// With the special tokens.
    pub fn size(&self) -> usize {
        SPECIALS + self.stored.tokens.len()
    }

    pub fn encode(&self, text: &str) -> Vec<u32> {
        split(text).flat_map(|piece| self.spell(piece)).collect()
    }

    /// The text with each word that the list lacks replaced by `unknown`.
    pub fn hide_unknown(&self, text: &str, unknown: &str) -> String {
        let shown = |piece: Piece| match piece.is_word() && self.spell(piece) == [Words::UNKNOWN] {
            true => unknown.into(),
            false => piece.marked().into_owned(),
        };
        join(
            split(text)
                .map(shown)
                .collect::<Vec<_>>()
                .iter()
                .map(String::as_str),
        )
    }

    /// Nothing for a special token.
    pub(super) fn text(&self, token: u32) -> Option<&str> {
        Some(
            self.stored
                .tokens
                .get((token as usize).checked_sub(SPECIALS)?)?,
        )
    }

    pub(super) fn spell(&self, piece: Piece) -> Vec<u32> {
        let whole = self.ids.get(&*piece.marked()).map(|&token| vec![token]);
        let other = || match piece.is_word() {
            true => self.subwords(piece.text),
            // A sign matters more than the spaces around it.
            false => self.sign(piece.text).map(|token| vec![token]),
        };
        whole.or_else(other).unwrap_or_else(|| vec![Words::UNKNOWN])
    }

    fn subwords(&self, word: &str) -> Option<Vec<u32>> {
        let (mut tokens, mut rest) = (vec![], self.stored.subwords.then_some(word)?);
        while !rest.is_empty() {
            let glue = if tokens.is_empty() { "" } else { GLUE };
            let ends: Vec<usize> = rest
                .char_indices()
                .map(|(at, it)| at + it.len_utf8())
                .take(Self::LONGEST)
                .collect();
            let listed = |&end: &usize| Some((end, *self.ids.get(&[glue, &rest[..end]].concat())?));
            let (end, token) = ends.iter().rev().find_map(listed)?;
            tokens.push(token);
            rest = &rest[end..];
        }
        Some(tokens)
    }

    /// The commonest token for a sign, whatever it touches.
    pub(super) fn sign(&self, sign: &str) -> Option<u32> {
        let forms = ["", GLUE]
            .into_iter()
            .flat_map(|left| ["", GLUE].map(|right| [left, sign, right].concat()));
        forms.filter_map(|form| self.ids.get(&form).copied()).min()
    }
}
