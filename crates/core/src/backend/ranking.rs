//! Reduces logits on their device to the few numbers that search needs.

use std::sync::Arc;

use burn::backend::Dispatch;
use burn::tensor::{Int, Tensor};
use qhat_kernels::{PackedMatrix, RANKING_HEADER, Screen};

use super::{Kernels, has_kernels, read};
use crate::Result;

/// One distribution over the next token.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// A logit less this is a log-probability.
    pub log_normaliser: f32,
    pub entropy: f32,
    /// The likeliest tokens with their log-probabilities, in order.
    pub best: Vec<(u32, f32)>,
    /// Over the source.
    pub attention: Arc<[f32]>,
}

/// A [`Ranking`] for each row, still on the device: the rows of [`qhat_kernels::rank`].
pub struct Rankings(Tensor<2>);

impl Rankings {
    /// Of `logits` `[rows, vocabulary]`.
    pub fn new(logits: Tensor<2>, best: usize) -> Self {
        let best = best.min(logits.dims()[1]);
        Self(if has_kernels(&logits.device()) {
            Tensor::from_dispatch(Dispatch::rank_rows(logits.into_dispatch(), best))
        } else {
            summarise(logits, best)
        })
    }

    /// Of the product of `input` and `weights`, most of which the screen spares.
    pub fn screened(
        input: Tensor<2>,
        weights: &PackedMatrix,
        screen: &Screen,
        best: usize,
    ) -> Self {
        let (input, best) = (input.into_dispatch(), best.min(weights.shape()[0]));
        let rankings = Dispatch::rank_screened(input, weights, screen, best);
        Self(Tensor::from_dispatch(rankings))
    }

    /// Reads each with its row of `attention`, in one trip to the device.
    pub async fn read(self, attention: Tensor<2>) -> Result<Vec<Ranking>> {
        let (own, others) = (self.0.dims()[1], attention.dims()[1]);
        let ranking = |row: &[f32]| {
            let (row, attention) = row.split_at(own);
            let pairs = row[RANKING_HEADER..].as_chunks().0.iter();
            let best = pairs.map(|&[logit, token]| (token as u32, logit - row[0]));
            Ranking {
                log_normaliser: row[0],
                entropy: row[1],
                best: best.collect(),
                attention: attention.into(),
            }
        };
        let rows = read(Tensor::cat(vec![self.0, attention], 1)).await?;
        Ok(rows.chunks_exact(own + others).map(ranking).collect())
    }
}

/// Gives the rows of [`qhat_kernels::rank`]. Burn's `topk` sorts, which panics on WebGPU.
fn summarise(mut logits: Tensor<2>, best: usize) -> Tensor<2> {
    let highest = logits.clone().max_dim(1);
    let gaps = logits.clone() - highest.clone();
    let shares = gaps.clone().exp();
    let mass = shares.clone().sum_dim(1);
    let entropy = mass.clone().log() - (shares * gaps).sum_dim(1) / mass.clone();
    let mut columns = vec![highest + mass.log(), entropy];

    let vocabulary = 0..logits.dims()[1] as i64;
    let tokens: Tensor<2> = Tensor::<1, Int>::arange(vocabulary, &logits.device())
        .float()
        .unsqueeze();
    for place in 1..=best {
        let token = logits.clone().argmax(1);
        columns.extend([
            logits.clone().gather(1, token.clone()),
            token.clone().float(),
        ]);
        if place < best {
            logits = logits.mask_fill((tokens.clone() - token.float()).equal_elem(0.0), -1e30);
        }
    }
    Tensor::cat(columns, 1)
}
