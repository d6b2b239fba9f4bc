//! T5's sizes, named as in a checkpoint's `config.json`.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// No real model comes near this in any size, and no product of two such sizes overflows.
const MAX_SIZE: usize = 1 << 15;

/// Missing fields take the defaults of transformers, which are t5-small's.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub struct T5Config {
    pub vocab_size: usize,
    pub d_model: usize,
    pub d_kv: usize,
    pub d_ff: usize,
    pub num_heads: usize,
    pub num_layers: usize,
    pub num_decoder_layers: Option<usize>,
    pub relative_attention_num_buckets: usize,
    pub relative_attention_max_distance: usize,
    pub layer_norm_epsilon: f32,
    pub feed_forward_proj: String,
    pub tie_word_embeddings: bool,
    pub decoder_start_token_id: u32,
    pub eos_token_id: u32,
}

impl Default for T5Config {
    fn default() -> Self {
        Self {
            vocab_size: 32128,
            d_model: 512,
            d_kv: 64,
            d_ff: 2048,
            num_heads: 8,
            num_layers: 6,
            num_decoder_layers: None,
            relative_attention_num_buckets: 32,
            relative_attention_max_distance: 128,
            layer_norm_epsilon: 1e-6,
            feed_forward_proj: "relu".into(),
            tie_word_embeddings: true,
            decoder_start_token_id: 0,
            eos_token_id: 1,
        }
    }
}

impl T5Config {
    /// The heads' sizes together.
    pub(super) fn inner(&self) -> usize {
        self.num_heads * self.d_kv
    }

    pub(super) fn decoder_layers(&self) -> usize {
        self.num_decoder_layers.unwrap_or(self.num_layers)
    }

    pub(super) fn validate(&self) -> Result<()> {
        let unsupported = |cause: String| Err(Error::UnsupportedModel(cause));
        if self.feed_forward_proj != "relu" {
            return unsupported(format!(
                "feed_forward_proj is {:?}, not \"relu\"",
                self.feed_forward_proj
            ));
        }
        if !self.tie_word_embeddings {
            return unsupported("tie_word_embeddings is false".into());
        }
        if !(0.0..1.0).contains(&self.layer_norm_epsilon) {
            return unsupported(format!("layer_norm_epsilon is {}", self.layer_norm_epsilon));
        }
        let (buckets, last_token) = (
            self.relative_attention_num_buckets,
            self.vocab_size.max(1) - 1,
        );
        let sizes = [
            ("vocab_size", self.vocab_size, 2..=1 << 20),
            ("d_model", self.d_model, 1..=MAX_SIZE),
            ("d_kv", self.d_kv, 1..=MAX_SIZE),
            ("d_ff", self.d_ff, 1..=MAX_SIZE),
            ("num_heads", self.num_heads, 1..=256),
            ("num_layers", self.num_layers, 1..=256),
            ("num_decoder_layers", self.decoder_layers(), 1..=256),
            ("relative_attention_num_buckets", buckets, 4..=4096),
            (
                "relative_attention_max_distance",
                self.relative_attention_max_distance,
                buckets / 2 + 1..=4096,
            ),
            (
                "decoder_start_token_id",
                self.decoder_start_token_id as usize,
                0..=last_token,
            ),
            ("eos_token_id", self.eos_token_id as usize, 0..=last_token),
        ];
        for (name, size, range) in sizes {
            crate::check_range(name, size, range)
                .or_else(|cause| unsupported(cause.to_string()))?;
        }
        Ok(())
    }
}
