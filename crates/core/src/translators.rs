//! What search, q, the predictor and the gate know of a translator.
//!
//! A new architecture is one module that implements these traits, and one [`Architecture`].

mod encoding;
pub mod lstm;
pub mod marian;
mod scoring;
pub mod t5;
mod transformer;

use std::sync::Arc;

use burn::tensor::Tensor;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::backend::Rankings;
use crate::bundle::TensorSource;
use crate::tokeniser::{MarianPieces, SentencePiece, Tokeniser, Words};
pub use encoding::Encoding;
pub use scoring::{TokenScore, score, teacher_force};

/// A kind of translator, with its sizes.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "model_type", rename_all = "lowercase")]
pub enum Architecture {
    Lstm(lstm::LstmConfig),
    Marian(marian::MarianConfig),
    #[serde(alias = "mt5")]
    T5(t5::T5Config),
}

impl Architecture {
    pub fn load_encoder(&self, source: &mut dyn TensorSource) -> Result<Arc<dyn Encoder>> {
        match self {
            Self::Lstm(config) => Ok(Arc::new(lstm::LstmEncoder::load(config, source)?)),
            Self::Marian(config) => Ok(Arc::new(config.load_encoder(source)?)),
            Self::T5(config) => Ok(Arc::new(config.load_encoder(source)?)),
        }
    }

    /// Reads a bundle's tokeniser, which errors call `file`.
    pub fn load_tokeniser(&self, file: &str, bytes: &[u8]) -> Result<Arc<dyn Tokeniser>> {
        Ok(match self {
            Self::Lstm(config) => Arc::new(Words::read(
                file,
                bytes,
                [config.source_vocabulary, config.target_vocabulary],
            )?),
            Self::Marian(config) => {
                Arc::new(MarianPieces::read(file, bytes, config.vocabulary_sizes())?)
            }
            Self::T5(config) => Arc::new(SentencePiece::read(file, bytes, config.vocab_size)?),
        })
    }

    pub fn end_token(&self) -> u32 {
        match self {
            Self::Lstm(_) => Words::END,
            Self::Marian(config) => config.eos_token_id,
            Self::T5(config) => config.eos_token_id,
        }
    }
}

/// The half of a translator that q̂ needs.
pub trait Encoder: Send + Sync {
    /// Encodes one or more sources, none of them empty.
    fn encode(&self, sources: &[&[u32]]) -> Encoding;

    /// The widths of an [`Encoding`].
    fn widths(&self) -> Widths;

    /// Loads the other half, which may share this one's embedding.
    fn load_decoder(&self, source: &mut dyn TensorSource) -> Result<Arc<dyn Decoder>>;

    /// One draw from a Bayesian translator's weights. Other translators have none.
    fn sample(&self, _seed: u64) -> Option<Box<dyn Encoder>> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub embedding: usize,
    pub state: usize,
    pub summary: usize,
}

pub trait Decoder: Send + Sync {
    /// A state with no rows.
    fn start(&self) -> Box<dyn DecoderState>;

    /// The token that every target starts from.
    fn start_token(&self) -> u32;

    /// A token that search must never choose, however likely it is.
    fn banned_token(&self) -> Option<u32> {
        None
    }

    /// A [`Step`]'s output to `[tokens, vocabulary]`.
    fn logits(&self, output: Tensor<2>) -> Tensor<2>;

    /// What search needs of the logits. It may be had without computing the unlikely ones.
    fn rank(&self, output: Tensor<2>, best: usize) -> Rankings {
        Rankings::new(self.logits(output), best)
    }

    /// The other half of [`Encoder::sample`], for teacher-forced scoring.
    fn sample(&self, _seed: u64) -> Option<Box<dyn Decoder>> {
        None
    }
}

/// A batch of translations under way, one in each row.
pub trait DecoderState: Send {
    /// Adds a row for each sentence, after the present rows.
    fn add(&mut self, encoding: &Encoding);

    /// Keeps these rows, in this order. A row may be named more than once.
    fn select(&mut self, rows: &[usize]);

    /// Feeds each row its next tokens, one or more.
    fn advance(&mut self, tokens: &[&[u32]]) -> Step;
}

/// What a decoder makes of the tokens that it was fed.
pub struct Step {
    /// `[tokens, width]`
    pub output: Tensor<2>,
    /// `[tokens, at least the longest source]`: where in its source each token's successor comes
    /// from. A row sums to one, and is zero past its own source.
    pub attention: Tensor<2>,
}
