//! T5's decoder.

use std::sync::Arc;

use burn::module::Module;
use burn::tensor::{Device, Tensor};

use super::T5Config;
use super::parts::{FeedForward, Parts};
use super::positions::{Stack, load_bias};
use crate::Result;
use crate::backend::AttentionPlan;
use crate::bundle::TensorSource;
use crate::layers::{
    CrossAttention, KeyValueCache, RmsNorm, SelfAttention, Weight, aligning_layer,
};
use crate::translators::{Decoder, DecoderState, Encoding, Step};

#[derive(Module, Debug)]
pub struct T5Decoder {
    /// `[vocab_size, d_model]`, also the output layer
    embedding: Weight,
    blocks: Vec<Block>,
    final_norm: RmsNorm,
    #[module(skip)]
    position_bias: Arc<[f32]>,
    #[module(skip)]
    config: T5Config,
    #[module(skip)]
    device: Device,
}

#[derive(Module, Debug)]
struct Block {
    target_norm: RmsNorm,
    target_attention: SelfAttention,
    source_norm: RmsNorm,
    source_attention: CrossAttention,
    feed_forward: FeedForward,
}

impl Block {
    fn load(parts: &mut Parts, index: usize) -> Result<Self> {
        let [first, second, third] =
            [0, 1, 2].map(|layer| format!("decoder.block.{index}.layer.{layer}"));
        Ok(Self {
            target_norm: parts.layer_norm(&first)?,
            target_attention: parts.self_attention(&first)?,
            source_norm: parts.layer_norm(&second)?,
            source_attention: parts.cross_attention(&second)?,
            feed_forward: parts.feed_forward(&third)?,
        })
    }
}

impl T5Decoder {
    pub(super) fn load(
        config: &T5Config,
        embedding: Weight,
        source: &mut dyn TensorSource,
    ) -> Result<Self> {
        let (position_bias, device) = (
            load_bias(config, source, Stack::Decoder)?,
            source.device().clone(),
        );
        let mut parts = Parts { config, source };
        Ok(Self {
            embedding,
            blocks: (0..config.decoder_layers())
                .map(|at| Block::load(&mut parts, at))
                .collect::<Result<_>>()?,
            final_norm: parts.norm("decoder.final_layer_norm")?,
            position_bias,
            config: config.clone(),
            device,
        })
    }
}

impl Decoder for T5Decoder {
    fn start(&self) -> Box<dyn DecoderState> {
        let cache = KeyValueCache::new(
            self.blocks.len(),
            2 * self.config.inner(),
            self.device.clone(),
        );
        Box::new(State {
            decoder: self.clone(),
            cache,
        })
    }

    fn start_token(&self) -> u32 {
        self.config.decoder_start_token_id
    }

    fn logits(&self, output: Tensor<2>) -> Tensor<2> {
        // A tied embedding was trained with this scale.
        self.embedding
            .project(output * (self.config.d_model as f32).sqrt().recip())
    }
}

struct State {
    decoder: T5Decoder,
    cache: KeyValueCache,
}

impl DecoderState for State {
    fn add(&mut self, encoding: &Encoding) {
        let slots = self.cache.add_rows(&encoding.lengths);
        for (layer, block) in self.decoder.blocks.iter().enumerate() {
            let memory = block
                .source_attention
                .key_value
                .project(encoding.states.clone());
            self.cache.write(layer, &slots, memory);
        }
    }

    fn select(&mut self, rows: &[usize]) {
        self.cache.select_rows(rows);
    }

    fn advance(&mut self, tokens: &[&[u32]]) -> Step {
        let Self { decoder, cache } = self;
        let counts: Vec<usize> = tokens.iter().map(|row| row.len()).collect();
        let slots = cache.extend_rows(&counts);
        let (heads, (target, source)) = (decoder.config.num_heads, cache.windows(&counts));
        let target = AttentionPlan::new(target, heads)
            .with_bias(decoder.position_bias.clone())
            .causal();
        let source = AttentionPlan::new(source, heads);

        let mut states = decoder.embedding.embed(&tokens.concat());
        let mut attention = None;
        for (layer, block) in decoder.blocks.iter().enumerate() {
            let input = block.target_norm.forward(states.clone());
            states = block
                .target_attention
                .forward(input, &target, |new| cache.write(layer, &slots, new))
                + states;
            let input = block.source_norm.forward(states.clone());
            let queries = block.source_attention.query.project(input);
            if layer == aligning_layer(decoder.blocks.len()) {
                attention = Some(source.weights(queries.clone(), cache.pool(layer)));
            }
            states = block
                .source_attention
                .forward(queries, &source, cache.pool(layer))
                + states;
            states = block.feed_forward.forward(states);
        }
        Step {
            output: decoder.final_norm.forward(states),
            attention: attention.expect("a decoder has a layer"),
        }
    }
}
