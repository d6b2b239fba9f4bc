//! Runs a recurrent step over sentences of any lengths, with no padding.
//!
//! With the longest sentence first, those that are still going at any time are the first rows.

use std::cmp::Reverse;

use burn::tensor::Tensor;

use crate::backend::indices;
use crate::translators::Encoding;

pub(super) struct Schedule {
    /// The sentence in each row.
    pub order: Vec<usize>,
    /// How many rows are going at each time.
    going: Vec<usize>,
    /// The tokens, counted with the sentences end to end, in order of time and then row.
    tokens: Vec<usize>,
}

impl Schedule {
    /// No length is zero.
    pub fn new(lengths: &[usize]) -> Self {
        let spans: Vec<_> = Encoding::spans(lengths).collect();
        let mut order: Vec<usize> = (0..lengths.len()).collect();
        order.sort_by_key(|&sentence| Reverse(lengths[sentence]));
        let (mut going, mut tokens) = (vec![], vec![]);
        for time in 0..lengths[order[0]] {
            let rows = order.partition_point(|&sentence| lengths[sentence] > time);
            tokens.extend(
                order[..rows]
                    .iter()
                    .map(|&sentence| spans[sentence].start + time),
            );
            going.push(rows);
        }
        Self {
            order,
            going,
            tokens,
        }
    }

    /// - `inputs`: `[tokens, _]`, the sentences end to end
    /// - `state`: each `[sentences, _]`; left as it is after each sentence's last token
    /// - `step`: takes the input and state of the rows that are going, and gives their outputs
    /// - output: each `[tokens, _]`, the sentences end to end
    pub fn run(
        &self,
        inputs: Tensor<2>,
        state: &mut [Tensor<2>],
        mut step: impl FnMut(Tensor<2>, &mut [Tensor<2>]) -> [Tensor<2>; 2],
    ) -> [Tensor<2>; 2] {
        let inputs = arrange(inputs, &self.tokens);
        for part in &mut *state {
            *part = arrange(part.clone(), &self.order);
        }

        let (mut outputs, mut ended) = ([vec![], vec![]], vec![vec![]; state.len()]);
        for span in Encoding::spans(&self.going) {
            for (part, ended) in state.iter_mut().zip(&mut ended) {
                if part.dims()[0] > span.len() {
                    ended.insert(0, part.clone().slice(span.len()..));
                    *part = part.clone().slice(..span.len());
                }
            }
            for (all, output) in outputs
                .iter_mut()
                .zip(step(inputs.clone().slice(span), state))
            {
                all.push(output);
            }
        }

        for (part, mut ended) in state.iter_mut().zip(ended) {
            ended.insert(0, part.clone());
            *part = restore(ended, &self.order);
        }
        outputs.map(|steps| restore(steps, &self.tokens))
    }
}

pub(super) fn arrange(rows: Tensor<2>, order: &[usize]) -> Tensor<2> {
    if order.iter().copied().eq(0..rows.dims()[0]) {
        return rows;
    }
    let order = indices(order.iter().copied(), &rows.device());
    rows.select(0, order)
}

/// Joins the pieces, and undoes [`arrange`].
fn restore(pieces: Vec<Tensor<2>>, order: &[usize]) -> Tensor<2> {
    let mut places: Vec<usize> = (0..order.len()).collect();
    places.sort_by_key(|&place| order[place]);
    arrange(Tensor::cat(pieces, 0), &places)
}
