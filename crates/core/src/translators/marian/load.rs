//! Where a Marian checkpoint keeps each part of a transformer.

use std::sync::Arc;

use burn::tensor::Tensor;

use super::MarianConfig;
use crate::Result;
use crate::backend::floats;
use crate::bundle::{Matrix, TensorSource};
use crate::layers::{CrossAttention, LayerNorm, Linear, SelfAttention, Weight};
use crate::translators::transformer::{
    DecoderBlock, Embedding, EncoderBlock, Family, FeedForward, Heads, Residual,
    TransformerDecoder, TransformerEncoder,
};

const SHARED: &str = "model.shared.weight";
const SOURCE: &str = "model.encoder.embed_tokens.weight";
const TARGET: &str = "model.decoder.embed_tokens.weight";
const OUTPUT: &str = "lm_head.weight";
/// PyTorch's default, which no configuration states.
const EPSILON: f64 = 1e-5;

impl MarianConfig {
    pub(in crate::translators) fn load_encoder(
        &self,
        source: &mut dyn TensorSource,
    ) -> Result<TransformerEncoder> {
        self.validate()?;
        let name = match self.share_encoder_decoder_embeddings {
            true => SHARED,
            false => SOURCE,
        };
        let table = self.table(source, name, self.vocab_size)?;
        let mut parts = Parts {
            config: self,
            source,
            heads: self.encoder_attention_heads,
            hidden: self.encoder_ffn_dim,
        };
        Ok(TransformerEncoder {
            embedding: self.embedding(table),
            blocks: (0..self.encoder_layers)
                .map(|at| parts.encoder_block(&format!("model.encoder.layers.{at}")))
                .collect::<Result<_>>()?,
            final_norm: None,
            width: self.d_model,
            heads: parts.heads(),
            family: Arc::new(self.clone()),
        })
    }

    /// The tensors that are one with the decoder's embedding, of which a checkpoint may keep any.
    /// The output layer is last: some OPUS-MT checkpoints hold a wrong copy of it.
    pub(crate) fn tied_tensors(&self) -> Vec<&'static str> {
        let mut names = match self.share_encoder_decoder_embeddings {
            true => vec![SHARED, SOURCE, TARGET],
            false => vec![TARGET],
        };
        names.extend(self.tie_word_embeddings.then_some(OUTPUT));
        names
    }

    fn table(&self, source: &mut dyn TensorSource, name: &str, tokens: usize) -> Result<Weight> {
        let shape = [tokens, self.d_model];
        let is_tied = self.tie_word_embeddings && self.tied_tensors().contains(&name);
        if !is_tied && name != OUTPUT {
            return source.weight(&[name.into()], shape);
        }
        let last = self.decoder_layers - 1;
        let gain = format!("model.decoder.layers.{last}.final_layer_norm.weight");
        source.output_layer(name, shape, &gain)
    }

    fn embedding(&self, table: Weight) -> Embedding {
        let root = (self.d_model as f32).sqrt();
        Embedding {
            table,
            scale: if self.scale_embedding { root } else { 1.0 },
            has_sinusoids: true,
        }
    }
}

impl Family for MarianConfig {
    fn load_decoder(
        &self,
        shared: &Weight,
        source: &mut dyn TensorSource,
    ) -> Result<TransformerDecoder> {
        let ([_, tokens], device) = (self.vocabulary_sizes(), source.device().clone());
        let table = match self.share_encoder_decoder_embeddings {
            true => shared.clone(),
            false => self.table(source, TARGET, tokens)?,
        };
        let output = match self.tie_word_embeddings {
            true => table.clone(),
            false => self.table(source, OUTPUT, tokens)?,
        };
        let bias = source.values("final_logits_bias", &[1, tokens])?;
        let mut parts = Parts {
            config: self,
            source,
            heads: self.decoder_attention_heads,
            hidden: self.decoder_ffn_dim,
        };
        Ok(TransformerDecoder {
            embedding: self.embedding(table),
            blocks: (0..self.decoder_layers)
                .map(|at| parts.decoder_block(&format!("model.decoder.layers.{at}")))
                .collect::<Result<_>>()?,
            final_norm: None,
            output_scale: 1.0,
            output_layer: Linear::new(output, Some(floats(bias, [tokens], &device))),
            screened: None,
            start_token: self.decoder_start_token_id,
            // Marian itself has no such token, so nothing taught the model to avoid it.
            banned_token: Some(self.pad_token_id).filter(|&pad| pad != self.eos_token_id),
            heads: parts.heads(),
            device,
        })
    }
}

/// Loads one stack's blocks by their names, such as `model.encoder.layers.0`.
struct Parts<'a> {
    config: &'a MarianConfig,
    source: &'a mut dyn TensorSource,
    heads: usize,
    hidden: usize,
}

impl Parts<'_> {
    fn heads(&self) -> Heads {
        Heads {
            count: self.heads,
            inner: self.config.d_model,
            position_bias: None,
        }
    }

    fn encoder_block(&mut self, block: &str) -> Result<EncoderBlock> {
        Ok(EncoderBlock {
            attention: self.self_attention(block)?,
            residual: self.residual(block, "self_attn")?,
            feed_forward: self.feed_forward(block)?,
        })
    }

    fn decoder_block(&mut self, block: &str) -> Result<DecoderBlock> {
        let name = format!("{block}.encoder_attn");
        Ok(DecoderBlock {
            target_attention: self.self_attention(block)?,
            target_residual: self.residual(block, "self_attn")?,
            source_attention: CrossAttention {
                query: self.projections(&name, &["q"])?,
                key_value: self.projections(&name, &["k", "v"])?,
                output: self.projections(&name, &["out"])?,
            },
            source_residual: self.residual(block, "encoder_attn")?,
            feed_forward: self.feed_forward(block)?,
        })
    }

    fn self_attention(&mut self, block: &str) -> Result<SelfAttention> {
        let name = format!("{block}.self_attn");
        Ok(SelfAttention {
            query_key_value: self.projections(&name, &["q", "k", "v"])?,
            output: self.projections(&name, &["out"])?,
        })
    }

    fn feed_forward(&mut self, block: &str) -> Result<FeedForward> {
        let (width, hidden) = (self.config.d_model, self.hidden);
        Ok(FeedForward {
            widen: Linear::load(self.source, &format!("{block}.fc1"), [hidden, width])?,
            narrow: Linear::load(self.source, &format!("{block}.fc2"), [width, hidden])?,
            residual: self.residual(block, "final")?,
            activation: self.config.activation_function.parse()?,
            is_gated: false,
        })
    }

    fn residual(&mut self, block: &str, sublayer: &str) -> Result<Residual> {
        let [gain, bias] = ["weight", "bias"].map(|part| {
            let name = format!("{block}.{sublayer}_layer_norm.{part}");
            self.source.vector(&name, self.config.d_model)
        });
        Ok(Residual::PostNorm(LayerNorm::new(gain?, bias?, EPSILON)))
    }

    /// Stacks an attention's projections, with the scale of its scores put into the queries'.
    fn projections(&mut self, attention: &str, parts: &[&str]) -> Result<Linear> {
        let width = self.config.d_model;
        let (mut matrices, mut biases) = (vec![], vec![]);
        for &part in parts {
            let scale = match part {
                "q" => ((width / self.heads) as f32).sqrt().recip(),
                _ => 1.0,
            };
            let [weight, bias] =
                ["weight", "bias"].map(|it| format!("{attention}.{part}_proj.{it}"));
            matrices.push((
                self.source.matrix(&weight, [width; 2])?.scaled(scale),
                weight,
            ));
            biases.push(self.source.vector(&bias, width)? * scale);
        }
        let weight = Matrix::stack(matrices)?.into_weight(width, self.source.device());
        Ok(Linear::new(weight, Some(Tensor::cat(biases, 0))))
    }
}
