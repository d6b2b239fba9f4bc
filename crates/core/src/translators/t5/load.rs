//! Where a T5 checkpoint keeps each part of a transformer.

use std::sync::Arc;

use super::T5Config;
use super::positions::{Stack, load_bias};
use crate::Result;
use crate::backend::floats;
use crate::bundle::TensorSource;
use crate::layers::{CrossAttention, Linear, RmsNorm, Screened, SelfAttention, Weight};
use crate::translators::transformer::{
    Activation, DecoderBlock, Embedding, EncoderBlock, Family, FeedForward, Heads, Residual,
    TransformerDecoder, TransformerEncoder,
};

const SHARED: &str = "shared.weight";
const OUTPUT: &str = "lm_head.weight";
const OUTPUT_GAIN: &str = "decoder.final_layer_norm.weight";

impl T5Config {
    pub(in crate::translators) fn load_encoder(
        &self,
        source: &mut dyn TensorSource,
    ) -> Result<TransformerEncoder> {
        self.validate()?;
        let shape = [self.vocab_size, self.d_model];
        let table = match self.tie_word_embeddings {
            true => source.output_layer(SHARED, shape, OUTPUT_GAIN)?,
            false => source.weight(&[SHARED.into()], shape)?,
        };
        let mut parts = Parts(self, source);
        Ok(TransformerEncoder {
            embedding: embedding(table),
            heads: parts.heads(Stack::Encoder)?,
            blocks: (0..self.num_layers)
                .map(|at| parts.encoder_block(at))
                .collect::<Result<_>>()?,
            final_norm: Some(parts.norm("encoder.final_layer_norm")?),
            width: self.d_model,
            family: Arc::new(self.clone()),
        })
    }

    /// The tensors that are one with the embedding, of which a checkpoint may keep any.
    pub(crate) fn tied_tensors(&self) -> Vec<&'static str> {
        let embeddings = ["encoder.embed_tokens.weight", "decoder.embed_tokens.weight"];
        let output = self.tie_word_embeddings.then_some(OUTPUT);
        [SHARED]
            .into_iter()
            .chain(embeddings)
            .chain(output)
            .collect()
    }
}

impl Family for T5Config {
    fn load_decoder(
        &self,
        shared: &Weight,
        source: &mut dyn TensorSource,
    ) -> Result<TransformerDecoder> {
        let output_layer = match self.tie_word_embeddings {
            true => shared.clone(),
            false => source.output_layer(OUTPUT, [self.vocab_size, self.d_model], OUTPUT_GAIN)?,
        };
        let device = source.device().clone();
        let gain = source.values(OUTPUT_GAIN, &[self.d_model])?;
        let screened = Screened::load(&output_layer, &gain, source)?;
        let gain = floats(gain, [self.d_model], &device);
        let mut parts = Parts(self, source);
        Ok(TransformerDecoder {
            embedding: embedding(shared.clone()),
            heads: parts.heads(Stack::Decoder)?,
            blocks: (0..self.decoder_layers())
                .map(|at| parts.decoder_block(at))
                .collect::<Result<_>>()?,
            final_norm: Some(RmsNorm::new(gain, self.layer_norm_epsilon)),
            output_scale: self.output_scale(),
            output_layer: Linear::new(output_layer, None),
            screened,
            start_token: self.decoder_start_token_id,
            banned_token: None,
            device,
        })
    }
}

fn embedding(table: Weight) -> Embedding {
    Embedding {
        table,
        scale: 1.0,
        has_sinusoids: false,
    }
}

/// Loads sublayers by the name of their layer, such as `encoder.block.0.layer.1`.
struct Parts<'a>(&'a T5Config, &'a mut dyn TensorSource);

impl Parts<'_> {
    fn heads(&mut self, stack: Stack) -> Result<Heads> {
        Ok(Heads {
            count: self.0.num_heads,
            inner: self.0.inner(),
            position_bias: Some(load_bias(self.0, self.1, stack)?),
        })
    }

    fn encoder_block(&mut self, index: usize) -> Result<EncoderBlock> {
        let [first, second] = [0, 1].map(|layer| format!("encoder.block.{index}.layer.{layer}"));
        Ok(EncoderBlock {
            residual: self.residual(&first)?,
            attention: self.self_attention(&first)?,
            feed_forward: self.feed_forward(&second)?,
        })
    }

    fn decoder_block(&mut self, index: usize) -> Result<DecoderBlock> {
        let [first, second, third] =
            [0, 1, 2].map(|layer| format!("decoder.block.{index}.layer.{layer}"));
        Ok(DecoderBlock {
            target_residual: self.residual(&first)?,
            target_attention: self.self_attention(&first)?,
            source_residual: self.residual(&second)?,
            source_attention: self.cross_attention(&second)?,
            feed_forward: self.feed_forward(&third)?,
        })
    }

    fn norm(&mut self, name: &str) -> Result<RmsNorm> {
        let gain = self.1.vector(&format!("{name}.weight"), self.0.d_model)?;
        Ok(RmsNorm::new(gain, self.0.layer_norm_epsilon))
    }

    fn residual(&mut self, layer: &str) -> Result<Residual> {
        self.norm(&format!("{layer}.layer_norm"))
            .map(Residual::PreNorm)
    }

    fn self_attention(&mut self, layer: &str) -> Result<SelfAttention> {
        let (name, width, inner) = (
            format!("{layer}.SelfAttention"),
            self.0.d_model,
            self.0.inner(),
        );
        Ok(SelfAttention {
            query_key_value: self.linear(&name, &["q", "k", "v"], [inner, width])?,
            output: self.linear(&name, &["o"], [width, inner])?,
        })
    }

    fn cross_attention(&mut self, layer: &str) -> Result<CrossAttention> {
        let (name, width, inner) = (
            format!("{layer}.EncDecAttention"),
            self.0.d_model,
            self.0.inner(),
        );
        Ok(CrossAttention {
            query: self.linear(&name, &["q"], [inner, width])?,
            key_value: self.linear(&name, &["k", "v"], [inner, width])?,
            output: self.linear(&name, &["o"], [width, inner])?,
        })
    }

    fn feed_forward(&mut self, layer: &str) -> Result<FeedForward> {
        let (name, width, hidden) = (
            format!("{layer}.DenseReluDense"),
            self.0.d_model,
            self.0.d_ff,
        );
        let (activation, is_gated) = self.0.activation()?;
        let widening: &[_] = if is_gated { &["wi_0", "wi_1"] } else { &["wi"] };
        let mut narrow = (self.1).weight(&[format!("{name}.wo.weight")], [width, hidden])?;
        // About one of T5's ReLUs in twenty lets anything through.
        if matches!(activation, Activation::Relu) {
            narrow = narrow.for_sparse_inputs();
        }
        Ok(FeedForward {
            residual: self.residual(layer)?,
            widen: self.linear(&name, widening, [hidden, width])?,
            narrow: Linear::new(narrow, None),
            activation,
            is_gated,
        })
    }

    fn linear(&mut self, name: &str, parts: &[&str], shape: [usize; 2]) -> Result<Linear> {
        let names = parts.iter().map(|part| format!("{name}.{part}.weight"));
        let weight = self.1.weight(&names.collect::<Vec<_>>(), shape)?;
        Ok(Linear::new(weight, None))
    }
}
