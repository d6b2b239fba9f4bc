//! Multi-head attention over keys and values that lie anywhere in a pool.
//!
//! Naming keys by row lets sentences of any length share a batch with no padding, and lets beams
//! share their history with no copying.

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_vecmath::Softmax;

use crate::threads;

/// Vectors of one head that are held in registers together.
const UNROLL: usize = 4;
/// Values in a cache line.
const LINE: usize = 16;
/// How many keys before its turn a key is fetched.
const LOOK_AHEAD: usize = 2;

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
    fn part(&self, row: usize, start: usize, length: usize) -> &'a [f32] {
        &self.values[row * self.stride + start..][..length]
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
        let width = self.heads * self.head_size;
        let queries: usize = windows.iter().map(|window| window.queries).sum();
        let pairs: usize = windows
            .iter()
            .map(|window| window.queries * window.keys.len())
            .sum();
        let mut output = vec![0.0; queries * width];
        let places = windows
            .iter()
            .flat_map(|window| (0..window.queries).rev().map(move |later| (window, later)));
        // A float multiplication from memory costs about as much as sixteen packed ones.
        let work = pairs.saturating_mul(16 * width);
        let rows = places.zip(output.chunks_exact_mut(width));
        threads::for_each(rows, work, |row, ((window, later), output)| {
            let (keys, is_alone) = (&window.keys[..], window.queries == 1);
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
                is_alone,
                keys,
                output,
            }
            .dispatch();
        });
        output
    }
}

struct Query<'a> {
    attention: &'a Attention<'a>,
    row: usize,
    position: isize,
    /// Whether no other query brings its keys into the cache.
    is_alone: bool,
    keys: &'a [u32],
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
        let query = queries.part(self.row, 0, heads * head_size);
        let count = self.keys.len();
        let mut scores = vec![0.0; heads * count];
        for (at, &row) in self.keys.iter().enumerate() {
            let key = keys.part(row as usize, 0, query.len());
            if let Some(&soon) = self.keys.get(at + LOOK_AHEAD).filter(|_| self.is_alone) {
                for rows in [keys, values] {
                    let lines = rows
                        .part(soon as usize, 0, query.len())
                        .iter()
                        .step_by(LINE);
                    lines.for_each(|line| isa.f32().prefetch(line));
                }
            }
            let bias = bias.map(|table| {
                let reach = (table.len() / heads / 2) as isize;
                let distance = (at as isize - self.position).clamp(-reach, reach);
                &table[(distance + reach) as usize * heads..][..heads]
            });
            for head in 0..heads {
                let part = head * head_size..(head + 1) * head_size;
                let score = dot(isa, &query[part.clone()], &key[part]);
                scores[head * count + at] = score + bias.map_or(0.0, |bias| bias[head]);
            }
        }
        for (head, output) in self.output.chunks_exact_mut(head_size).enumerate() {
            let weights = Softmax::new_mut(&mut scores[head * count..][..count]).eval(isa);
            mix(isa, weights, self.keys, values, head * head_size, output);
        }
    }
}

#[inline(always)]
fn dot<I: Isa>(isa: I, left: &[f32], right: &[f32]) -> f32 {
    let ops = isa.f32();
    let (left, right) = (
        left.chunks_exact(UNROLL * ops.len()),
        right.chunks_exact(UNROLL * ops.len()),
    );
    let rest: f32 = left
        .remainder()
        .iter()
        .zip(right.remainder())
        .map(|(a, b)| a * b)
        .sum();
    let mut sum = ops.zero();
    for (left, right) in left.zip(right) {
        let (a, b) = (
            ops.load_many::<UNROLL>(left),
            ops.load_many::<UNROLL>(right),
        );
        let low = ops.mul_add(a[0], b[0], ops.mul(a[1], b[1]));
        let high = ops.mul_add(a[2], b[2], ops.mul(a[3], b[3]));
        sum = ops.add(sum, ops.add(low, high));
    }
    ops.sum(sum) + rest
}

/// Sets `output` to the weighted sum of the given rows of `values`, from column `start` on.
#[inline(always)]
fn mix<I: Isa>(
    isa: I,
    weights: &[f32],
    rows: &[u32],
    values: Rows,
    start: usize,
    output: &mut [f32],
) {
    let ops = isa.f32();
    let step = UNROLL * ops.len();
    for (at, output) in output.chunks_mut(step).enumerate() {
        let start = start + at * step;
        if output.len() < step {
            for (&row, weight) in rows.iter().zip(weights) {
                let values = values.part(row as usize, start, output.len());
                output
                    .iter_mut()
                    .zip(values)
                    .for_each(|(sum, value)| *sum += weight * value);
            }
            continue;
        }
        let mut sums = [ops.zero(); UNROLL];
        for (&row, &weight) in rows.iter().zip(weights) {
            let values = ops.load_many::<UNROLL>(values.part(row as usize, start, step));
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum = ops.mul_add(ops.splat(weight), value, *sum);
            }
        }
        for (sum, output) in sums.into_iter().zip(output.chunks_exact_mut(ops.len())) {
            ops.store(sum, output);
        }
    }
}
