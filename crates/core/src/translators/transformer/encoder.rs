//! A transformer's encoder.

use std::sync::Arc;

use burn::module::Module;
use burn::tensor::Tensor;

use super::{Embedding, Family, FeedForward, Heads, Residual};
use crate::Result;
use crate::backend::{AttentionPlan, Window};
use crate::bundle::TensorSource;
use crate::layers::{RmsNorm, SelfAttention};
use crate::translators::{Decoder, Encoder, Encoding, Widths};

#[derive(Module, Debug)]
pub struct TransformerEncoder {
    pub embedding: Embedding,
    pub blocks: Vec<EncoderBlock>,
    /// Only blocks that normalise their inputs need one.
    pub final_norm: Option<RmsNorm>,
    pub width: usize,
    #[module(skip)]
    pub heads: Heads,
    #[module(skip)]
    pub(in crate::translators) family: Arc<dyn Family>,
}

#[derive(Module, Debug)]
pub struct EncoderBlock {
    pub residual: Residual,
    pub attention: SelfAttention,
    pub feed_forward: FeedForward,
}

impl EncoderBlock {
    /// `[tokens, width]` to the same
    fn forward(&self, input: Tensor<2>, plan: &AttentionPlan) -> Tensor<2> {
        let attend = |input| self.attention.forward(input, plan, |own| own);
        self.feed_forward
            .forward(self.residual.around(input, attend))
    }
}

impl Encoder for TransformerEncoder {
    fn encode(&self, sources: &[&[u32]]) -> Encoding {
        let lengths: Vec<usize> = sources.iter().map(|source| source.len()).collect();
        let windows = Encoding::spans(&lengths).map(|span| Window {
            queries: span.len(),
            keys: span.map(|row| row as u32).collect(),
        });
        let windows: Vec<_> = windows.collect();
        let embeddings = self.embedding.words(sources);
        let input = self.embedding.place(embeddings.clone(), &windows);
        let plan = self.heads.self_attention(windows);

        let run = |blocks: &[EncoderBlock], input| {
            blocks
                .iter()
                .fold(input, |states, block| block.forward(states, &plan))
        };
        let (lower, upper) = self.blocks.split_at(self.blocks.len() / 2);
        let middle = run(lower, input);
        let [middle, states] = [middle.clone(), run(upper, middle)].map(|states| {
            let norm = self.final_norm.iter();
            norm.fold(states, |states, norm| norm.forward(states))
        });
        Encoding::with_mean_summary(lengths, embeddings, middle, states)
    }

    fn widths(&self) -> Widths {
        Widths {
            embedding: self.width,
            state: self.width,
            summary: self.width,
        }
    }

    fn load_decoder(&self, source: &mut dyn TensorSource) -> Result<Arc<dyn Decoder>> {
        let decoder = self.family.load_decoder(&self.embedding.table, source)?;
        Ok(Arc::new(decoder))
    }
}
