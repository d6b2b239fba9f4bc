//! An LSTM translator's sizes.

use serde::{Deserialize, Serialize};

use super::Dropout;
use crate::{Result, check_range};

/// The defaults are the article's.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct LstmConfig {
    /// Tokens on each side, the start, end and unknown tokens among them.
    pub source_vocabulary: usize,
    pub target_vocabulary: usize,
    pub embedding: usize,
    pub hidden: usize,
    /// In the encoder, and in the decoder.
    pub layers: usize,
    pub dropout: Dropout,
}

impl Default for LstmConfig {
    fn default() -> Self {
        Self {
            source_vocabulary: 5000,
            target_vocabulary: 5000,
            embedding: 500,
            hidden: 500,
            layers: 2,
            dropout: Dropout::default(),
        }
    }
}

impl LstmConfig {
    pub fn validate(&self) -> Result<()> {
        check_range("source_vocabulary", self.source_vocabulary, 4..=200_000)?;
        check_range("target_vocabulary", self.target_vocabulary, 4..=200_000)?;
        check_range("embedding", self.embedding, 1..=4096)?;
        check_range("hidden", self.hidden, 1..=4096)?;
        check_range("layers", self.layers, 1..=16)?;
        self.dropout.validate()
    }
}
