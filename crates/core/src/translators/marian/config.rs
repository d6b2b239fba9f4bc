//! Marian's sizes, named as in a checkpoint's `config.json`.

use serde::{Deserialize, Serialize};

use crate::translators::transformer::{Activation, COUNTS, SIZES, VOCABULARY_SIZES, check_sizes};
use crate::{Error, Result};

/// Missing fields take the defaults of transformers.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub struct MarianConfig {
    pub vocab_size: usize,
    pub decoder_vocab_size: Option<usize>,
    pub d_model: usize,
    pub encoder_layers: usize,
    pub encoder_attention_heads: usize,
    pub encoder_ffn_dim: usize,
    pub decoder_layers: usize,
    pub decoder_attention_heads: usize,
    pub decoder_ffn_dim: usize,
    pub activation_function: String,
    pub scale_embedding: bool,
    pub share_encoder_decoder_embeddings: bool,
    pub tie_word_embeddings: bool,
    pub pad_token_id: u32,
    pub decoder_start_token_id: u32,
    pub eos_token_id: u32,
}

impl Default for MarianConfig {
    fn default() -> Self {
        Self {
            vocab_size: 58101,
            decoder_vocab_size: None,
            d_model: 1024,
            encoder_layers: 12,
            encoder_attention_heads: 16,
            encoder_ffn_dim: 4096,
            decoder_layers: 12,
            decoder_attention_heads: 16,
            decoder_ffn_dim: 4096,
            activation_function: "gelu".into(),
            scale_embedding: false,
            share_encoder_decoder_embeddings: true,
            tie_word_embeddings: true,
            pad_token_id: 58100,
            decoder_start_token_id: 58100,
            eos_token_id: 0,
        }
    }
}

impl MarianConfig {
    /// The source's and the target's.
    pub(crate) fn vocabulary_sizes(&self) -> [usize; 2] {
        let own = self
            .decoder_vocab_size
            .filter(|_| !self.share_encoder_decoder_embeddings);
        [self.vocab_size, own.unwrap_or(self.vocab_size)]
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.activation_function.parse::<Activation>()?;
        let [source, target] = self.vocabulary_sizes();
        let tokens_below = |size: usize| 0..=size.saturating_sub(1);
        let (start, end) = (self.decoder_start_token_id, self.eos_token_id);
        let heads = [self.encoder_attention_heads, self.decoder_attention_heads];
        check_sizes([
            ("vocab_size", source, VOCABULARY_SIZES),
            ("decoder_vocab_size", target, VOCABULARY_SIZES),
            ("d_model", self.d_model, SIZES),
            ("encoder_layers", self.encoder_layers, COUNTS),
            ("encoder_attention_heads", heads[0], COUNTS),
            ("encoder_ffn_dim", self.encoder_ffn_dim, SIZES),
            ("decoder_layers", self.decoder_layers, COUNTS),
            ("decoder_attention_heads", heads[1], COUNTS),
            ("decoder_ffn_dim", self.decoder_ffn_dim, SIZES),
            (
                "decoder_start_token_id",
                start as usize,
                tokens_below(target),
            ),
            (
                "eos_token_id",
                end as usize,
                tokens_below(source.min(target)),
            ),
        ])?;
        match heads.iter().find(|&&it| !self.d_model.is_multiple_of(it)) {
            Some(heads) => Err(Error::UnsupportedModel(format!(
                "d_model, {}, cannot be divided among {heads} heads",
                self.d_model
            ))),
            None => Ok(()),
        }
    }
}
