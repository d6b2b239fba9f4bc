//! What each row of a decoder attends to: the encoder's state and embedding for each source token.

use std::ops::Range;

use burn::tensor::Tensor;
use burn::tensor::activation::softmax;

use super::schedule::arrange;
use crate::backend::{MASKED, floats};
use crate::translators::Encoding;

#[derive(Default)]
pub(super) struct Memory {
    /// `[tokens, hidden + embedding]`
    states: Option<Tensor<2>>,
    /// Where each row's source lies in them.
    rows: Vec<Range<usize>>,
}

impl Memory {
    /// Adds a row for each sentence, and lets go of the states that no row needs.
    pub fn add(&mut self, encoding: &Encoding) {
        let needed: Vec<usize> = self.rows.iter().cloned().flatten().collect();
        let kept = self
            .states
            .take()
            .filter(|_| !needed.is_empty())
            .map(|states| arrange(states, &needed));
        self.states = Some(Tensor::cat(
            kept.into_iter()
                .chain([Tensor::cat(
                    vec![encoding.states.clone(), encoding.embeddings.clone()],
                    1,
                )])
                .collect(),
            0,
        ));
        let lengths: Vec<usize> = self
            .rows
            .iter()
            .map(Range::len)
            .chain(encoding.lengths.clone())
            .collect();
        self.rows = Encoding::spans(&lengths).collect();
    }

    pub fn select(&mut self, rows: &[usize]) {
        self.rows = rows.iter().map(|&row| self.rows[row].clone()).collect();
    }

    /// These rows' sources, as a rectangle.
    pub fn padded(&self, rows: &[usize]) -> Padded {
        let states = self.states.clone().expect("there are rows");
        let longest = self.rows.iter().map(Range::len).fold(1, usize::max);
        let (mut tokens, mut offsets) = (vec![], vec![]);
        for span in rows.iter().map(|&row| &self.rows[row]) {
            tokens.extend((0..longest).map(|at| span.start + at % span.len()));
            offsets.extend((0..longest).map(|at| if at < span.len() { 0.0 } else { MASKED }));
        }
        let [_, width] = states.dims();
        Padded {
            offsets: floats(offsets, [rows.len(), 1, longest], &states.device()),
            states: arrange(states, &tokens).reshape([rows.len(), longest, width]),
        }
    }
}

pub(super) struct Padded {
    /// `[rows, longest, width]`
    states: Tensor<3>,
    /// `[rows, 1, longest]`, added to the scores
    offsets: Tensor<3>,
}

impl Padded {
    /// Queries `[rows, width]` to contexts `[rows, width]` and weights `[rows, longest]`. Rows
    /// past the last query have ended, and are dropped.
    pub fn attend(&mut self, queries: Tensor<2>) -> (Tensor<2>, Tensor<2>) {
        let [rows, width] = queries.dims();
        // Unscaled, a few steps of Adam make the scores so large that attention stops learning.
        let queries = queries / (width as f32).sqrt();
        for part in [&mut self.states, &mut self.offsets] {
            if part.dims()[0] > rows {
                *part = part.clone().slice(..rows);
            }
        }
        let scores = queries
            .unsqueeze_dim::<3>(1)
            .matmul(self.states.clone().transpose());
        let weights = softmax(scores + self.offsets.clone(), 2);
        (
            weights.clone().matmul(self.states.clone()).squeeze_dim(1),
            weights.squeeze_dim(1),
        )
    }
}
