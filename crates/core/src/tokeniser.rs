//! Text to a translator's tokens and back.

mod marian;
mod sentencepiece;
mod words;

use qhat_text::Vocabulary;

pub use marian::MarianPieces;
pub use sentencepiece::SentencePiece;
pub use words::{WordCounts, WordList, Words};

/// Both sides of a translator's vocabulary. No method adds or takes an end token.
pub trait Tokeniser: Vocabulary + Send + Sync {
    fn source_tokens(&self, text: &str) -> Vec<u32>;

    /// The tokens that tell a translator its task. Unlike text, a prefix may name a special token.
    fn prefix_tokens(&self, prefix: &str) -> Vec<u32> {
        self.source_tokens(prefix)
    }

    fn target_tokens(&self, text: &str) -> Vec<u32>;

    /// Writes [`qhat_text::UNKNOWN`] for each token that it cannot spell.
    fn target_text(&self, written: Written) -> String;
}

/// What a decoder wrote, and from what.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub tokens: &'a [u32],
    pub source: &'a str,
    /// For each token, its attention over the tokens of `source`.
    pub attention: &'a [&'a [f32]],
}
