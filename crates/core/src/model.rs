//! A translator into one language, with its tokeniser, predictor and dictionary.

use std::sync::Arc;

use burn::tensor::Device;
use qhat_text::Dictionary;

use crate::quality::{MetaPredictor, Thresholds};
use crate::translators::{Decoder, Encoder};
use crate::{Error, Result, Tokeniser};

/// Cheap to clone: the weights are shared.
#[derive(Clone)]
pub struct Model {
    pub from: String,
    pub to: String,
    pub device: Device,
    pub tokeniser: Arc<Tokeniser>,
    pub encoder: Arc<dyn Encoder>,
    pub predictor: Option<(Arc<MetaPredictor>, Thresholds)>,
    pub dictionary: Option<Arc<Dictionary>>,
    pub(crate) decoder: Option<Arc<dyn Decoder>>,
    /// Tells the translator its task.
    pub(crate) prefix: Vec<u32>,
    pub(crate) end_token: u32,
}

impl Model {
    /// The most tokens of text in one source. Translators drop clauses from longer ones.
    pub const MAX_TOKENS: usize = 160;

    /// Fails until the decoder's files have been loaded.
    pub fn decoder(&self) -> Result<&Arc<dyn Decoder>> {
        self.decoder.as_ref().ok_or(Error::NotLoaded("decoder"))
    }

    /// What the encoder reads for this text.
    pub fn source_tokens(&self, text: &str) -> Vec<u32> {
        [self.prefix.clone(), self.target_tokens(text)].concat()
    }

    /// What the decoder would write for this text, with the end token.
    pub fn target_tokens(&self, text: &str) -> Vec<u32> {
        let mut tokens = self.tokeniser.encode(text);
        tokens.push(self.end_token);
        tokens
    }

    /// The text of what the decoder wrote.
    pub fn target_text(&self, tokens: &[u32]) -> String {
        self.tokeniser
            .decode(tokens.strip_suffix(&[self.end_token]).unwrap_or(tokens))
    }
}
