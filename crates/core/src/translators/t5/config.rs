//! T5's sizes, named as in a checkpoint's `config.json`.

use serde::{Deserialize, Serialize};

use crate::translators::transformer::{Activation, COUNTS, SIZES, VOCABULARY_SIZES, check_sizes};
use crate::{Error, Result};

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
    /// This and the next overrule `feed_forward_proj`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dense_act_fn: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_gated_act: Option<bool>,
    pub tie_word_embeddings: bool,
    /// Before transformers 5, `tie_word_embeddings` said this too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale_decoder_outputs: Option<bool>,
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
            dense_act_fn: None,
            is_gated_act: None,
            tie_word_embeddings: true,
            scale_decoder_outputs: None,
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

    /// The feed-forward layers' activation, and whether it is a gate.
    pub(super) fn activation(&self) -> Result<(Activation, bool)> {
        let (name, is_gated) = match self.feed_forward_proj.strip_prefix("gated-") {
            Some("gelu") => ("gelu_new", true),
            Some(name) => (name, true),
            None => (&*self.feed_forward_proj, false),
        };
        let activation = self.dense_act_fn.as_deref().unwrap_or(name).parse()?;
        Ok((activation, self.is_gated_act.unwrap_or(is_gated)))
    }

    /// A tied embedding was trained with its inputs scaled down.
    pub(super) fn output_scale(&self) -> f32 {
        match self
            .scale_decoder_outputs
            .unwrap_or(self.tie_word_embeddings)
        {
            true => (self.d_model as f32).sqrt().recip(),
            false => 1.0,
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        self.activation()?;
        if !(0.0..1.0).contains(&self.layer_norm_epsilon) {
            let cause = format!("layer_norm_epsilon is {}", self.layer_norm_epsilon);
            return Err(Error::UnsupportedModel(cause));
        }
        let (buckets, reach) = (
            self.relative_attention_num_buckets,
            self.relative_attention_max_distance,
        );
        let (start, end) = (self.decoder_start_token_id, self.eos_token_id);
        let tokens = 0..=self.vocab_size.saturating_sub(1);
        check_sizes([
            ("vocab_size", self.vocab_size, VOCABULARY_SIZES),
            ("d_model", self.d_model, SIZES),
            ("d_kv", self.d_kv, SIZES),
            ("d_ff", self.d_ff, SIZES),
            ("num_heads", self.num_heads, COUNTS),
            ("num_layers", self.num_layers, COUNTS),
            ("num_decoder_layers", self.decoder_layers(), COUNTS),
            ("relative_attention_num_buckets", buckets, 4..=4096),
            (
                "relative_attention_max_distance",
                reach,
                buckets / 2 + 1..=4096,
            ),
            ("decoder_start_token_id", start as usize, tokens.clone()),
            ("eos_token_id", end as usize, tokens),
        ])
    }
}
