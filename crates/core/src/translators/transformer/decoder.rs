//! A transformer's decoder.

use burn::module::Module;
use burn::tensor::{Device, Tensor};

use super::{Embedding, FeedForward, Heads, Residual};
use crate::backend::{AttentionPlan, HALVED_RUN, Rankings};
use crate::layers::{
    CrossAttention, KeyValueCache, Linear, RmsNorm, Screened, SelfAttention, aligning_layer,
};
use crate::translators::{Decoder, DecoderState, Encoding, Step};

#[derive(Module, Debug)]
pub struct TransformerDecoder {
    pub embedding: Embedding,
    pub blocks: Vec<DecoderBlock>,
    /// Only blocks that normalise their inputs need one.
    pub final_norm: Option<RmsNorm>,
    /// Multiplies the output layer's input.
    pub output_scale: f32,
    /// `[vocabulary, width]`, often the embedding's table
    pub output_layer: Linear,
    /// The output layer once more, for search. With it, keys and values are cached in 16 bits;
    /// without it, as in bundles of format 1, decoding takes no such shortcut.
    #[module(skip)]
    pub screened: Option<Screened>,
    pub start_token: u32,
    #[module(skip)]
    pub banned_token: Option<u32>,
    #[module(skip)]
    pub heads: Heads,
    #[module(skip)]
    pub device: Device,
}

#[derive(Module, Debug)]
pub struct DecoderBlock {
    pub target_residual: Residual,
    pub target_attention: SelfAttention,
    pub source_residual: Residual,
    pub source_attention: CrossAttention,
    pub feed_forward: FeedForward,
}

impl Decoder for TransformerDecoder {
    fn start(&self) -> Box<dyn DecoderState> {
        let Heads { count, inner, .. } = self.heads;
        let is_halved = self.screened.is_some() && inner.is_multiple_of(count * HALVED_RUN);
        let (layers, width) = (self.blocks.len(), if is_halved { inner } else { 2 * inner });
        Box::new(State {
            decoder: self.clone(),
            cache: KeyValueCache::new(layers, width, self.device.clone()),
        })
    }

    fn start_token(&self) -> u32 {
        self.start_token
    }

    fn banned_token(&self) -> Option<u32> {
        self.banned_token
    }

    fn logits(&self, output: Tensor<2>) -> Tensor<2> {
        self.output_layer.forward(output * self.output_scale)
    }

    fn rank(&self, output: Tensor<2>, best: usize) -> Rankings {
        match &self.screened {
            Some(screened) => screened.rank(output * self.output_scale, best),
            None => Rankings::new(self.logits(output), best),
        }
    }
}

struct State {
    decoder: TransformerDecoder,
    cache: KeyValueCache,
}

impl DecoderState for State {
    fn add(&mut self, encoding: &Encoding) {
        let slots = self.cache.add_rows(&encoding.lengths);
        for (layer, block) in self.decoder.blocks.iter().enumerate() {
            let memory = block
                .source_attention
                .key_value
                .forward(encoding.states.clone());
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
        let (target, source) = cache.windows(&counts);
        let embedding = &decoder.embedding;
        let mut states = embedding.place(embedding.words(tokens), &target);
        let target = decoder.heads.self_attention(target).causal();
        let source = AttentionPlan::new(source, decoder.heads.count);

        let mut attention = None;
        for (layer, block) in decoder.blocks.iter().enumerate() {
            states = block.target_residual.around(states, |input| {
                let remember = |new| cache.write(layer, &slots, new);
                block.target_attention.forward(input, &target, remember)
            });
            states = block.source_residual.around(states, |input| {
                let queries = block.source_attention.query.forward(input);
                if layer == aligning_layer(decoder.blocks.len()) {
                    attention = Some(source.weights(queries.clone(), cache.pool(layer)));
                }
                let memory = cache.pool(layer);
                block.source_attention.forward(queries, &source, memory)
            });
            states = block.feed_forward.forward(states);
        }
        let norm = decoder.final_norm.iter();
        Step {
            output: norm.fold(states, |states, norm| norm.forward(states)),
            attention: attention.expect("a decoder has a layer"),
        }
    }
}
