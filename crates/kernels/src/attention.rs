//! Multi-head attention over keys and values that lie anywhere in a pool.
//!
//! Naming keys by row lets sentences of any length share a batch with no padding, and lets beams
//! share their history with no copying.

mod vectors;

use std::array::from_fn;

use rten_simd::ops::BitOps;
use rten_simd::{Isa, SimdOp};

use crate::threads;
pub use vectors::{HALVED_RUN, halve};
use vectors::{SET, add_weighted, dots, softmax};

/// That of T5 and Marian. The loops unroll when they are compiled for one size.
const USUAL_HEAD_SIZE: usize = 64;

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
    /// Whether the keys and values have been through [`halve`].
    pub halved: bool,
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
        assert!(!self.halved || self.head_size.is_multiple_of(HALVED_RUN));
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
        match (self.attention.halved, self.attention.head_size) {
            (true, USUAL_HEAD_SIZE) => self.attend::<I, 2>(isa, USUAL_HEAD_SIZE),
            (false, USUAL_HEAD_SIZE) => self.attend::<I, 1>(isa, USUAL_HEAD_SIZE),
            (true, size) => self.attend::<I, 2>(isa, size),
            (false, size) => self.attend::<I, 1>(isa, size),
        }
    }
}

impl Query<'_> {
    /// Keys and values have `PER` numbers in each float.
    #[inline(always)]
    fn attend<I: Isa, const PER: usize>(self, isa: I, head_size: usize) {
        let Attention {
            queries,
            keys,
            values,
            heads,
            bias,
            ..
        } = *self.attention;
        let (width, count) = (heads * head_size, self.keys.len());
        let query = queries.row(self.row, width);
        let stored = head_size / PER;
        // The last set is filled up with repeats, whose weights stay zero.
        let set = |first: usize| from_fn(|at| self.keys[(first + at).min(count - 1)] as usize);
        let padded = count.next_multiple_of(SET.max(isa.f32().len()));

        let mut scores = vec![0.0; heads * padded];
        for first in (0..count).step_by(SET) {
            let rows: [&[f32]; SET] = set(first).map(|row| keys.row(row, heads * stored));
            for (head, query) in query.chunks_exact(head_size).enumerate() {
                let keys = rows.map(|row| &row[head * stored..]);
                let products = dots::<I, PER>(isa, query, keys);
                scores[head * padded + first..][..SET].copy_from_slice(&products);
            }
        }

        for (head, scores) in scores.chunks_exact_mut(padded).enumerate() {
            if let Some(table) = bias {
                let reach = (table.len() / heads / 2) as isize;
                for (distance, score) in (-self.position..).zip(&mut scores[..count]) {
                    *score +=
                        table[(distance.clamp(-reach, reach) + reach) as usize * heads + head];
                }
            }
            scores[count..].fill(f32::MIN);
            softmax(isa, scores);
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
            let rows: [&[f32]; SET] = set(first).map(|row| values.row(row, heads * stored));
            for (head, output) in self.output.chunks_exact_mut(head_size).enumerate() {
                let weights = from_fn(|at| scores[head * padded + first + at]);
                let values = rows.map(|row| &row[head * stored..]);
                add_weighted::<I, PER>(isa, output, weights, values);
            }
        }
    }
}
