//! T5's encoder.

use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;

use super::parts::{FeedForward, Parts};
use super::positions::{Stack, load_bias};
use super::{T5Config, T5Decoder};
use crate::Result;
use crate::backend::{AttentionPlan, Window};
use crate::bundle::TensorSource;
use crate::layers::{RmsNorm, SelfAttention, Weight};
use crate::translators::{Decoder, Encoder, Encoding, Widths};

#[derive(Module, Debug)]
pub struct T5Encoder {
    /// `[vocab_size, d_model]`
    embedding: Weight,
    blocks: Vec<Block>,
    final_norm: RmsNorm,
    #[module(skip)]
    position_bias: Arc<[f32]>,
    #[module(skip)]
    config: T5Config,
}

#[derive(Module, Debug)]
struct Block {
    norm: RmsNorm,
    attention: SelfAttention,
    feed_forward: FeedForward,
}

impl Block {
    fn load(parts: &mut Parts, index: usize) -> Result<Self> {
        let [first, second] = [0, 1].map(|layer| format!("encoder.block.{index}.layer.{layer}"));
        Ok(Self {
            norm: parts.layer_norm(&first)?,
            attention: parts.self_attention(&first)?,
            feed_forward: parts.feed_forward(&second)?,
        })
    }

    /// `[tokens, d_model]` to the same
    fn forward(&self, input: Tensor<2>, plan: &AttentionPlan) -> Tensor<2> {
        let attended = self
            .attention
            .forward(self.norm.forward(input.clone()), plan, |own| own);
        self.feed_forward.forward(attended + input)
    }
}

impl T5Encoder {
    pub fn load(config: &T5Config, source: &mut dyn TensorSource) -> Result<Self> {
        config.validate()?;
        let shape = [config.vocab_size, config.d_model];
        let embedding =
            source.output_layer("shared.weight", shape, "decoder.final_layer_norm.weight")?;
        let position_bias = load_bias(config, source, Stack::Encoder)?;
        let mut parts = Parts { config, source };
        Ok(Self {
            embedding,
            blocks: (0..config.num_layers)
                .map(|at| Block::load(&mut parts, at))
                .collect::<Result<_>>()?,
            final_norm: parts.norm("encoder.final_layer_norm")?,
            position_bias,
            config: config.clone(),
        })
    }
}

impl Encoder for T5Encoder {
    fn encode(&self, sources: &[&[u32]]) -> Encoding {
        let lengths: Vec<usize> = sources.iter().map(|source| source.len()).collect();
        let windows = Encoding::spans(&lengths).map(|span| Window {
            queries: span.len(),
            keys: span.map(|row| row as u32).collect(),
        });
        let plan = AttentionPlan::new(windows.collect(), self.config.num_heads)
            .with_bias(self.position_bias.clone());

        let embeddings = self.embedding.embed(&sources.concat());
        let run = |blocks: &[Block], input| {
            blocks
                .iter()
                .fold(input, |states, block| block.forward(states, &plan))
        };
        let (lower, upper) = self.blocks.split_at(self.blocks.len() / 2);
        let middle = run(lower, embeddings.clone());
        let [middle, states] =
            [middle.clone(), run(upper, middle)].map(|states| self.final_norm.forward(states));
        Encoding::with_mean_summary(lengths, embeddings, middle, states)
    }

    fn widths(&self) -> Widths {
        let width = self.config.d_model;
        Widths {
            embedding: width,
            state: width,
            summary: width,
        }
    }

    fn load_decoder(&self, source: &mut dyn TensorSource) -> Result<Arc<dyn Decoder>> {
        Ok(Arc::new(T5Decoder::load(
            &self.config,
            self.embedding.clone(),
            source,
        )?))
    }
}
