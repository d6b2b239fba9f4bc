//! The inner loops of attention, over keys and values with `PER` numbers in each float.

use rten_simd::ops::{BitOps, IntOps, NumOps};
use rten_simd::{Isa, Simd, SimdUnaryOp};
use rten_vecmath::Exp;

/// Keys that are read side by side, each from start to end. A decoder's keys come from main
/// memory, which is fastest when several such streams run at once.
pub(super) const SET: usize = 4;
/// Floats in a cache line, which is a whole number of vectors everywhere.
const LINE: usize = 16;

/// Heads can be [halved](halve) if their size is a multiple of this.
pub const HALVED_RUN: usize = 2 * LINE;

/// Rounds `values` to their upper 16 bits, and stores each two lines of them in one of `halved`.
pub fn halve(values: &[f32], halved: &mut [f32]) {
    assert!(values.len() == 2 * halved.len() && values.len().is_multiple_of(HALVED_RUN));
    let upper = |value: f32| value.to_bits().wrapping_add(0x8000) & 0xffff_0000;
    let runs = values.as_chunks::<HALVED_RUN>().0;
    for (line, run) in halved.as_chunks_mut::<LINE>().0.iter_mut().zip(runs) {
        *line =
            std::array::from_fn(|at| f32::from_bits(upper(run[at]) | upper(run[LINE + at]) >> 16));
    }
}

/// The `PER` vectors that are stored in one.
#[inline(always)]
fn load<I: Isa, const PER: usize>(isa: I, stored: &[f32]) -> [I::F32; PER] {
    let (ints, mut vectors) = (isa.i32(), [isa.f32().load(stored); PER]);
    if let [upper, lower] = &mut vectors[..] {
        let bits: I::I32 = upper.reinterpret_cast();
        *upper = ints.and(bits, ints.splat(!0xffff)).reinterpret_cast();
        *lower = ints.shift_left::<16>(bits).reinterpret_cast();
    }
    vectors
}

/// The dot product of `query` with the start of each key.
#[inline(always)]
pub(super) fn dots<I: Isa, const PER: usize>(
    isa: I,
    query: &[f32],
    keys: [&[f32]; SET],
) -> [f32; SET] {
    let ops = isa.f32();
    let (whole, rest) = query.as_chunks::<LINE>();
    let whole = whole.as_chunks::<PER>().0;
    let lines = keys.map(|key| &key.as_chunks::<LINE>().0[..whole.len()]);
    let mut sums = [ops.zero(); SET];
    for (line, query) in whole.iter().enumerate() {
        for lane in 0..LINE / ops.len() {
            let lane = lane * ops.len();
            for at in 0..SET {
                let keys = load::<I, PER>(isa, &lines[at][line][lane..]);
                for (query, key) in query.iter().zip(keys) {
                    sums[at] = ops.mul_add(ops.load(&query[lane..]), key, sums[at]);
                }
            }
        }
    }
    let mut products = [0.0; SET];
    for at in 0..SET {
        products[at] = ops.sum(sums[at]);
    }
    if !rest.is_empty() {
        for (product, key) in products.iter_mut().zip(keys) {
            let pairs = rest.iter().zip(&key[whole.len() * LINE..]);
            *product += pairs.map(|(a, b)| a * b).sum::<f32>();
        }
    }
    products
}

/// Over whole vectors. `rten-vecmath` has one for any length, which takes longer on short rows.
#[inline(always)]
pub(super) fn softmax<I: Isa>(isa: I, scores: &mut [f32]) {
    /// A score this far below the highest gets no weight, where it would get a slow subnormal one.
    const NEGLIGIBLE: f32 = -40.0;
    let ops = isa.f32();
    let mut highest = ops.splat(f32::MIN);
    for scores in scores.chunks_exact(ops.len()) {
        let scores = ops.load(scores);
        highest = ops.select(scores, highest, ops.gt(scores, highest));
    }
    let highest = ops.fold_splat(highest, f32::MIN, crate::ranking::higher);
    let (floor, mut mass) = (ops.splat(NEGLIGIBLE), ops.zero());
    for scores in scores.chunks_exact_mut(ops.len()) {
        let gaps = ops.sub(ops.load(scores), highest);
        let is_negligible = ops.lt(gaps, floor);
        let shares = Exp::apply(isa, ops.select(floor, gaps, is_negligible));
        let shares = ops.select(ops.zero(), shares, is_negligible);
        mass = ops.add(mass, shares);
        ops.store(shares, scores);
    }
    let inverse = ops.splat(ops.sum(mass).recip());
    for shares in scores.chunks_exact_mut(ops.len()) {
        ops.store(ops.mul(ops.load(shares), inverse), shares);
    }
}

/// Adds the start of each value, times its weight, to `output`.
#[inline(always)]
pub(super) fn add_weighted<I: Isa, const PER: usize>(
    isa: I,
    output: &mut [f32],
    weights: [f32; SET],
    values: [&[f32]; SET],
) {
    let ops = isa.f32();
    let (whole, rest) = output.as_chunks_mut::<LINE>();
    let whole = whole.as_chunks_mut::<PER>().0;
    let lines = values.map(|value| &value.as_chunks::<LINE>().0[..whole.len()]);
    for (line, output) in whole.iter_mut().enumerate() {
        for lane in 0..LINE / ops.len() {
            let lane = lane * ops.len();
            let mut sums = [ops.zero(); PER];
            for (sum, output) in sums.iter_mut().zip(&*output) {
                *sum = ops.load(&output[lane..]);
            }
            for at in 0..SET {
                let values = load::<I, PER>(isa, &lines[at][line][lane..]);
                for (sum, value) in sums.iter_mut().zip(values) {
                    *sum = ops.mul_add(ops.splat(weights[at]), value, *sum);
                }
            }
            for (sum, output) in sums.into_iter().zip(&mut *output) {
                ops.store(sum, &mut output[lane..]);
            }
        }
    }
    for (column, output) in (whole.len() * LINE..).zip(rest) {
        *output += (0..SET)
            .map(|at| weights[at] * values[at][column])
            .sum::<f32>();
    }
}
