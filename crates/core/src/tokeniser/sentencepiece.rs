//! One SentencePiece model for both sides.

mod rules;

use std::borrow::Cow;

use kitoken::{Configuration, Definition, Kitoken, Normalization, SpecialTokenKind};
use qhat_text::{UNKNOWN, Vocabulary};

use super::{Tokeniser, Written};
use crate::{Error, Result};

pub struct SentencePiece {
    pieces: Kitoken,
    config: Configuration,
    /// The bytes in each token's piece of text. A control token has none.
    lengths: Vec<usize>,
    unknown: u32,
}

impl SentencePiece {
    /// Reads a SentencePiece model for a translator that has `vocabulary_size` tokens.
    pub fn read(file: &str, bytes: &[u8], vocabulary_size: usize) -> Result<Self> {
        let rules = rules::checked_rules(bytes).map_err(|cause| Error::malformed(file, cause))?;
        let parsed = Definition::from_sentencepiece_slice(bytes);
        let mut definition = parsed.map_err(|cause| Error::malformed(file, cause))?;
        for step in &mut definition.config.normalization {
            if let (Normalization::CharsMap { map }, Some(rules)) = (step, &rules) {
                map.clone_from(rules);
            }
        }
        let mut lengths = vec![];
        for token in definition.model.vocab() {
            lengths.resize(lengths.len().max(token.id as usize + 1), 0);
            lengths[token.id as usize] = token.bytes.len();
        }
        if lengths.is_empty() {
            return Err(Error::malformed(file, "it has no pieces"));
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
        if lengths.len() > vocabulary_size || unknown as usize >= vocabulary_size {
            let cause = format!("it has more than the translator's {vocabulary_size} tokens");
            return Err(Error::malformed(file, cause));
        }
        // Each unknown character keeps a token of its own, by which its place can be found.
        definition.config.processing.clear();
        Ok(Self {
            config: definition.config.clone(),
            pieces: Kitoken::from_definition(definition)
                .map_err(|cause| Error::malformed(file, cause))?,
            lengths,
            unknown,
        })
    }

    /// Adds no end token.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let mut tokens = self.cut(text);
        tokens.dedup_by(|next, token| [*token, *next] == [self.unknown; 2]);
        tokens
    }

    /// Gives `map` each piece as it stands in the normalised text, even an unknown one.
    pub(super) fn map_pieces(&self, text: &str, map: impl Fn(&[u8]) -> u32) -> Vec<u32> {
        let mut normalised = Cow::from(text);
        self.config.normalize(&mut normalised, 0..usize::MAX);
        let (tokens, mut rest) = (self.cut(text), normalised.as_bytes());
        let piece = |run: &[u32]| {
            let length = match self.length(run[0]) {
                0 => {
                    let mut starts = (0..rest.len()).filter(|&at| !is_continuation(rest[at]));
                    starts.nth(run.len()).unwrap_or(rest.len())
                }
                length => length,
            };
            map(rest.split_off(..length).unwrap_or_default())
        };
        let runs = tokens.chunk_by(|&token, &next| [token, next] == [self.unknown; 2]);
        runs.map(piece).collect()
    }

    fn cut(&self, text: &str) -> Vec<u32> {
        let no_specials: &[SpecialTokenKind] = &[];
        self.pieces
            .encode(text, no_specials)
            .expect("any text falls back to the unknown token")
    }

    fn length(&self, token: u32) -> usize {
        self.lengths.get(token as usize).copied().unwrap_or(0)
    }

    /// Writes [`UNKNOWN`] for each token that is not text.
    pub fn decode(&self, tokens: &[u32]) -> String {
        let known = |&token: &u32| match self.length(token) {
            0 => self.unknown,
            _ => token,
        };
        let bytes = self
            .pieces
            .decode(tokens.iter().map(known).collect::<Vec<_>>(), true);
        String::from_utf8_lossy(&bytes.expect("every token is in the vocabulary")).into_owned()
    }
}

/// Whether a byte of UTF-8 is not its character's first.
fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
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
