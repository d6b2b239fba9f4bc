//! One SentencePiece model for both sides.

use kitoken::{Definition, Kitoken, SpecialTokenKind};
use qhat_text::{UNKNOWN, Vocabulary};

use super::{Tokeniser, Written};
use crate::{Error, Result};

pub struct SentencePiece {
    pieces: Kitoken,
    /// Whether each token is a piece of text, and not a control token.
    is_text: Vec<bool>,
    unknown: u32,
}

impl SentencePiece {
    /// Reads a SentencePiece model for a translator that has `vocabulary_size` tokens.
    pub fn read(file: &str, bytes: &[u8], vocabulary_size: usize) -> Result<Self> {
        let parsed = Definition::from_sentencepiece_slice(bytes);
        let mut definition = parsed.map_err(|cause| Error::malformed(file, cause))?;
        let beyond = || {
            Error::malformed(
                file,
                format!("it has more than the translator's {vocabulary_size} tokens"),
            )
        };

        let mut is_text = vec![false; vocabulary_size];
        for token in definition.model.vocab() {
            *is_text.get_mut(token.id as usize).ok_or_else(beyond)? = true;
        }
        // With no other special token, text that spells one stays text.
        definition
            .specials
            .retain(|special| special.kind == SpecialTokenKind::Unknown);
        let [unknown] = &mut definition.specials[..] else {
            return Err(Error::malformed(file, "it has no unknown token"));
        };
        unknown.bytes = UNKNOWN.to_string().into_bytes();
        let unknown = unknown.id;
        is_text.get(unknown as usize).ok_or_else(beyond)?;

        let pieces =
            Kitoken::from_definition(definition).map_err(|cause| Error::malformed(file, cause))?;
        Ok(Self {
            pieces,
            is_text,
            unknown,
        })
    }

    /// Adds no end token.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let no_specials: &[SpecialTokenKind] = &[];
        self.pieces
            .encode(text, no_specials)
            .expect("any text falls back to the unknown token")
    }

    /// Writes [`UNKNOWN`] for each token that is not text.
    pub fn decode(&self, tokens: &[u32]) -> String {
        let known = |&token: &u32| match self.is_text.get(token as usize) {
            Some(true) => token,
            _ => self.unknown,
        };
        let bytes = self
            .pieces
            .decode(tokens.iter().map(known).collect::<Vec<_>>(), true);
        String::from_utf8_lossy(&bytes.expect("every token is in the vocabulary")).into_owned()
    }
}

impl Tokeniser for SentencePiece {
    fn source_tokens(&self, text: &str) -> Vec<u32> {
        self.encode(text)
    }

    fn target_tokens(&self, text: &str) -> Vec<u32> {
        self.encode(text)
    }

    fn target_text(&self, written: Written) -> String {
        self.decode(written.tokens)
    }
}

impl Vocabulary for SentencePiece {
    fn count(&self, text: &str) -> usize {
        self.encode(text).len()
    }

    fn round_trips(&self, text: &str) -> bool {
        let tokens = self.encode(text);
        !tokens.contains(&self.unknown) && self.decode(&tokens) == text
    }
}
