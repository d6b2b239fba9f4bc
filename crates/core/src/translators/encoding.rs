//! What an encoder makes of a batch of sentences.

use std::ops::Range;

use burn::tensor::{IndexingUpdateOp, Tensor};

use crate::backend::{floats, indices};

/// The sentences' tokens lie end to end.
#[derive(Clone, Debug)]
pub struct Encoding {
    /// Tokens in each sentence.
    pub lengths: Vec<usize>,
    /// `[tokens, embedding width]`
    pub embeddings: Tensor<2>,
    /// `[tokens, state width]`, from halfway up the encoder
    pub middle: Tensor<2>,
    /// `[tokens, state width]`
    pub states: Tensor<2>,
    /// `[sentences, summary width]`
    pub summary: Tensor<2>,
}

impl Encoding {
    /// An encoding whose summary is each sentence's mean state.
    pub fn with_mean_summary(
        lengths: Vec<usize>,
        embeddings: Tensor<2>,
        middle: Tensor<2>,
        states: Tensor<2>,
    ) -> Self {
        let (device, [_, width]) = (states.device(), states.dims());
        let owners = lengths
            .iter()
            .enumerate()
            .flat_map(|(owner, &length)| std::iter::repeat_n(owner, length));
        let sums = Tensor::zeros([lengths.len(), width], &device).select_assign(
            0,
            indices(owners, &device),
            states.clone(),
            IndexingUpdateOp::Add,
        );
        let counts = lengths.iter().map(|&length| length as f32).collect();
        let summary = sums / floats(counts, [lengths.len(), 1], &device);
        Self {
            lengths,
            embeddings,
            middle,
            states,
            summary,
        }
    }

    /// Where each sentence's tokens lie.
    pub fn spans(lengths: &[usize]) -> impl Iterator<Item = Range<usize>> {
        lengths.iter().scan(0, |end, length| {
            *end += length;
            Some(*end - length..*end)
        })
    }

    /// The encoding of these sentences alone.
    pub fn select(&self, sentences: &[usize]) -> Self {
        if sentences.iter().copied().eq(0..self.lengths.len()) {
            return self.clone();
        }
        let device = self.states.device();
        let spans: Vec<_> = Self::spans(&self.lengths).collect();
        let tokens = indices(sentences.iter().flat_map(|&at| spans[at].clone()), &device);
        Self {
            lengths: sentences.iter().map(|&at| self.lengths[at]).collect(),
            embeddings: self.embeddings.clone().select(0, tokens.clone()),
            middle: self.middle.clone().select(0, tokens.clone()),
            states: self.states.clone().select(0, tokens),
            summary: self
                .summary
                .clone()
                .select(0, indices(sentences.iter().copied(), &device)),
        }
    }
}
