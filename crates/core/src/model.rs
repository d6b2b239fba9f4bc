//! A translator into one language, with its tokeniser, predictor and dictionary.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Device;
use qhat_text::{Dictionary, Setup};

use crate::quality::Predictor;
use crate::search::{Beam, Hypothesis};
use crate::tokeniser::Written;
use crate::translators::{Decoder, Encoder};
use crate::{Error, Result, Tokeniser};

/// Cheap to clone: the weights are shared.
#[derive(Clone)]
pub struct Model {
    pub from: String,
    pub to: String,
    pub device: Device,
    pub tokeniser: Arc<dyn Tokeniser>,
    pub encoder: Arc<dyn Encoder>,
    pub predictor: Option<Arc<Predictor>>,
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

    /// What text handling needs to know of it, with a caller's fixed translations.
    pub fn setup<'a>(&'a self, terms: &'a BTreeMap<String, String>) -> Setup<'a> {
        Setup {
            source: &self.from,
            target: &self.to,
            vocabulary: &*self.tokeniser,
            max_tokens: Self::MAX_TOKENS,
            terms,
            dictionary: self.dictionary.as_deref(),
        }
    }

    /// A search of this width for the translation of `source`.
    pub fn beam(&self, source: &[u32], width: usize) -> Beam {
        Beam::new(source, width, self.end_token)
    }

    /// What the encoder reads for this text.
    pub fn source_tokens(&self, text: &str) -> Vec<u32> {
        [
            &self.prefix[..],
            &self.tokeniser.source_tokens(text),
            &[self.end_token],
        ]
        .concat()
    }

    /// What the decoder would write for this text, with the end token.
    pub fn target_tokens(&self, text: &str) -> Vec<u32> {
        let mut tokens = self.tokeniser.target_tokens(text);
        tokens.push(self.end_token);
        tokens
    }

    /// The text of what the decoder wrote for `source`.
    pub fn target_text(&self, hypothesis: &Hypothesis, source: &str) -> String {
        let Hypothesis { tokens, scores, .. } = hypothesis;
        let attention: Vec<_> = scores
            .iter()
            .map(|score| &score.attention[self.prefix.len()..])
            .collect();
        self.tokeniser.target_text(Written {
            tokens: tokens.strip_suffix(&[self.end_token]).unwrap_or(tokens),
            source,
            attention: &attention,
        })
    }
}
