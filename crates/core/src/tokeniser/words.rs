//! A vocabulary of words or subwords for each side, learned from a corpus.
//!
//! A token that touches its neighbour carries a mark on that side, so text comes back as it went in.

mod learn;
mod list;
mod pieces;

use qhat_text::{UNKNOWN, Vocabulary};
use serde::{Deserialize, Serialize};

use super::{Tokeniser, Written};
use crate::{Error, Result};
pub use learn::WordCounts;
pub use list::WordList;
use pieces::{join, split};

/// As a bundle stores it.
#[derive(Deserialize, Serialize)]
pub struct Words {
    pub source: WordList,
    pub target: WordList,
}

impl Words {
    pub const START: u32 = 0;
    pub const END: u32 = 1;
    pub const UNKNOWN: u32 = 2;

    /// Reads the lists of a translator that has these numbers of source and target tokens.
    pub fn read(file: &str, bytes: &[u8], sizes: [usize; 2]) -> Result<Self> {
        let words: Self =
            serde_json::from_slice(bytes).map_err(|cause| Error::malformed(file, cause))?;
        let actual = [words.source.size(), words.target.size()];
        if actual != sizes {
            return Err(Error::malformed(
                file,
                format!("it has {actual:?} tokens, not {sizes:?}"),
            ));
        }
        Ok(words)
    }

    /// The source word that an unknown token attends to most.
    fn attended<'a>(&self, source: &'a str, attention: &[f32]) -> Option<&'a str> {
        let pieces = split(source)
            .flat_map(|piece| std::iter::repeat_n(piece, self.source.spell(piece).len()));
        let words = pieces.zip(attention).filter(|(piece, _)| piece.is_word());
        words
            .max_by(|left, right| left.1.total_cmp(right.1))
            .map(|(piece, _)| piece.text)
    }
}

impl Tokeniser for Words {
    fn source_tokens(&self, text: &str) -> Vec<u32> {
        self.source.encode(text)
    }

    fn target_tokens(&self, text: &str) -> Vec<u32> {
        self.target.encode(text)
    }

    fn target_text(
        &self,
        Written {
            tokens,
            source,
            attention,
        }: Written,
    ) -> String {
        let unknown = UNKNOWN.to_string();
        let spell = |(&token, attention): (&u32, &&[f32])| {
            self.target
                .text(token)
                .or_else(|| self.attended(source, attention))
                .unwrap_or(&unknown)
        };
        join(tokens.iter().zip(attention).map(spell))
    }
}

impl Vocabulary for Words {
    fn count(&self, text: &str) -> usize {
        self.source.encode(text).len()
    }

    /// An unknown word is copied, so only an unknown sign is lost.
    fn round_trips(&self, text: &str) -> bool {
        split(text).all(|piece| piece.is_word() || self.target.sign(piece.text).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CORPUS: &str = "A man's T-shirt (red), isn't it? The men read, reading \"red\" books.";

    fn words(subwords: bool, size: usize) -> Words {
        let mut counts = WordCounts::default();
        counts.add(CORPUS);
        let list = if subwords {
            counts.into_subwords(size)
        } else {
            counts.into_words(size)
        };
        Words {
            source: list.clone(),
            target: list,
        }
    }

    /// Each token attends to the source token in its own place.
    fn copy(words: &Words, source: &str) -> String {
        let tokens = words.source_tokens(source);
        let row = |own| (0..tokens.len()).map(|at| f32::from(at == own)).collect();
        let rows: Vec<Vec<f32>> = (0..tokens.len()).map(row).collect();
        let attention: Vec<_> = rows.iter().map(Vec::as_slice).collect();
        words.target_text(Written {
            tokens: &tokens,
            source,
            attention: &attention,
        })
    }

    #[test]
    fn text_comes_back_as_it_went_in() {
        for subwords in [false, true] {
            let words = words(subwords, 60);
            assert!(!words.source_tokens(CORPUS).contains(&Words::UNKNOWN));
            assert_eq!(copy(&words, CORPUS), CORPUS);
        }
    }

    #[test]
    fn an_unknown_word_is_the_source_word_that_it_attends_to() {
        let (words, text) = (words(false, 100), "The Zürich-men read, Жук.");
        let unknown = words
            .source_tokens(text)
            .into_iter()
            .filter(|&token| token == Words::UNKNOWN);
        assert_eq!((unknown.count(), copy(&words, text)), (2, text.into()));
        assert_eq!(
            words.target.hide_unknown(text, "UNK"),
            "The UNK-men read, UNK."
        );
        assert!(words.round_trips(text) && !words.round_trips("5 €"));
    }

    #[test]
    fn subwords_spell_a_word_that_was_never_seen() {
        let words = words(true, 60);
        let tokens = words.source_tokens("reads");
        let spelled: Vec<_> = tokens
            .iter()
            .map(|&token| words.source.text(token).unwrap())
            .collect();
        assert_eq!(spelled, ["read", "\ts"]);
    }

    #[test]
    fn a_vocabulary_keeps_to_its_size() {
        for (subwords, size) in [(false, 4), (false, 10), (true, 4), (true, 45)] {
            assert_eq!(words(subwords, size).source.size(), size);
        }
    }
}
