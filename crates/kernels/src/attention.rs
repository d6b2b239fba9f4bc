//! Multi-head attention over keys and values that lie anywhere in a pool.
//!
//! Naming keys by row lets sentences of any length share a batch with no padding, and lets beams
//! share their history with no copying.

use std::array::from_fn;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_vecmath::Softmax;

use crate::threads;

/// Keys that are read side by side, each from start to end. A decoder's keys come from main
/// memory, which is fastest when several such streams run at once.
const SET: usize = 4;
/// Values in a cache line, which is a whole number of vectors everywhere.
const LINE: usize = 16;

/// A run of consecutive queries, and the keys that they attend to.
///
/// Where positions matter, the queries stand at the positions of the last keys.
#[derive(Clone, Debug)]
pub struct Window {
    pub queries: usize,
    /// Rows of the keys and values, in order of position.
    pub keys: Vec<u32>,
}

/// A view of a matrix whose rows start `stride` values apart.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub values: &'a [f32],
    pub stride: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn row(&self, row: usize, length: usize) -> &'a [f32] {
        &self.values[row * self.stride..][..length]
    }
}

/// The inputs of attention. Scores are not scaled: fold any scale into the queries.
pub struct Attention<'a> {
    pub queries: Rows<'a>,
    pub keys: Rows<'a>,
    pub values: Rows<'a>,
    pub heads: usize,
    pub head_size: usize,
    /// `[2 * reach + 1, heads]`, by the key's position less the query's, clamped to the reach.
    pub bias: Option<&'a [f32]>,
    /// Whether a query is blind to later positions.
    pub causal: bool,
}

impl Attention<'_> {
    /// Gives `[queries, heads * head_size]`; the windows take the queries in order.
    pub fn run(&self, windows: &[Window]) -> Vec<f32> {
        self.for_each_query(windows, self.heads * self.head_size, Wanted::Values)
    }

    /// Gives the heads' mean weight on each key, `[queries, most keys]`.
    pub fn mean_weights(&self, windows: &[Window]) -> Vec<f32> {
        let most_keys = windows
            .iter()
            .map(|window| window.keys.len())
            .fold(1, usize::max);
        self.for_each_query(windows, most_keys, Wanted::MeanWeights)
    }

    fn for_each_query(&self, windows: &[Window], width: usize, wanted: Wanted) -> Vec<f32> {
        let queries: usize = windows.iter().map(|window| window.queries).sum();
        let pairs: usize = windows
            .iter()
            .map(|window| window.queries * window.keys.len())
            .sum();
        let mut output = vec![0.0; queries * width];
        let places = windows.iter().flat_map(|window| {
            (0..window.queries)
                .rev()
                .map(move |later| (&window.keys[..], later))
        });
        // A float multiplication from memory costs about as much as sixteen packed ones.
        let work = pairs.saturating_mul(16 * width);
        let rows = places.zip(output.chunks_exact_mut(width));
        threads::for_each(rows, work, |row, ((keys, later), output)| {
            let position = keys.len() as isize - 1 - later as isize;
            let keys = if self.causal {
                &keys[..keys.len() - later]
            } else {
                keys
            };
            Query {
                attention: self,
                row,
                position,
                keys,
                wanted,
                output,
            }
            .dispatch();
        });
        output
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Values,
    MeanWeights,
}

struct Query<'a> {
    attention: &'a Attention<'a>,
    row: usize,
    position: isize,
    keys: &'a [u32],
    wanted: Wanted,
    output: &'a mut [f32],
}

impl SimdOp for Query<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Attention {
            queries,
            keys,
            values,
            heads,
            head_size,
            bias,
            ..
        } = *self.attention;
        let (width, count) = (heads * head_size, self.keys.len());
        let query = queries.row(self.row, width);
        // The last set is filled up with repeats, whose weights stay zero.
        let set = |first: usize| from_fn(|at| self.keys[(first + at).min(count - 1)] as usize);
        let padded = count.next_multiple_of(SET);

        let mut scores = vec![0.0; heads * padded];
        for first in (0..count).step_by(SET) {
            let rows: [&[f32]; SET] = set(first).map(|row| keys.row(row, width));
            for (head, query) in query.chunks_exact(head_size).enumerate() {
                let products = dots(isa, query, rows.map(|row| &row[head * head_size..]));
                scores[head * padded + first..][..SET].copy_from_slice(&products);
            }
        }

        for (head, scores) in scores.chunks_exact_mut(padded).enumerate() {
            let (scores, repeats) = scores.split_at_mut(count);
            if let Some(table) = bias {
                let reach = (table.len() / heads / 2) as isize;
                for (distance, score) in (-self.position..).zip(scores.iter_mut()) {
                    *score +=
                        table[(distance.clamp(-reach, reach) + reach) as usize * heads + head];
                }
            }
            Softmax::new_mut(scores).eval(isa);
            repeats.fill(0.0);
        }

        if self.wanted == Wanted::MeanWeights {
            for weights in scores.chunks_exact(padded) {
                for (mean, weight) in self.output.iter_mut().zip(weights) {
                    *mean += weight / heads as f32;
                }
            }
            return;
        }

        for first in (0..count).step_by(SET) {
            let rows: [&[f32]; SET] = set(first).map(|row| values.row(row, width));
            for (head, output) in self.output.chunks_exact_mut(head_size).enumerate() {
                let weights = from_fn(|at| scores[head * padded + first + at]);
                add_weighted(
                    isa,
                    output,
                    weights,
                    rows.map(|row| &row[head * head_size..]),
                );
            }
        }
    }
}

/// The dot product of `query` with the start of each key.
#[inline(always)]
fn dots<I: Isa>(isa: I, query: &[f32], keys: [&[f32]; SET]) -> [f32; SET] {
    let ops = isa.f32();
    let (whole, rest) = query.as_chunks::<LINE>();
    let lines = keys.map(|key| &key.as_chunks::<LINE>().0[..whole.len()]);
    let mut sums = [ops.zero(); SET];
    for (line, query) in whole.iter().enumerate() {
        for lane in 0..LINE / ops.len() {
            let query = ops.load(&query[lane * ops.len()..]);
            for at in 0..SET {
                sums[at] = ops.mul_add(
                    query,
                    ops.load(&lines[at][line][lane * ops.len()..]),
                    sums[at],
                );
            }
        }
    }
    let mut products = [0.0; SET];
    for at in 0..SET {
        let rest = rest
            .iter()
            .zip(&keys[at][whole.len() * LINE..])
            .map(|(a, b)| a * b);
        products[at] = ops.sum(sums[at]) + rest.sum::<f32>();
    }
    products
}

/// Adds the start of each value, times its weight, to `output`.
#[inline(always)]
fn add_weighted<I: Isa>(isa: I, output: &mut [f32], weights: [f32; SET], values: [&[f32]; SET]) {
    let ops = isa.f32();
    let (whole, rest) = output.as_chunks_mut::<LINE>();
    let lines = values.map(|value| &value.as_chunks::<LINE>().0[..whole.len()]);
    for (line, output) in whole.iter_mut().enumerate() {
        for lane in 0..LINE / ops.len() {
            let output = &mut output[lane * ops.len()..];
            let mut sum = ops.load(output);
            for at in 0..SET {
                sum = ops.mul_add(
                    ops.splat(weights[at]),
                    ops.load(&lines[at][line][lane * ops.len()..]),
                    sum,
                );
            }
            ops.store(sum, output);
        }
    }
    for (column, output) in (whole.len() * LINE..).zip(rest) {
        *output += (0..SET)
            .map(|at| weights[at] * values[at][column])
            .sum::<f32>();
    }
}
