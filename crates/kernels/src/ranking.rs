//! All that search needs of a row of logits, without sorting it.

use rten_simd::ops::{BitOps, MaskOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::Exp;

use crate::threads;

/// Columns of a ranking before the best tokens: the log of the normaliser, and the entropy.
pub const RANKING_HEADER: usize = 2;

/// Logits that are skipped together when none of them matters.
const RUN: usize = 16;

/// A token this far below the best has under 2e-9 of its probability.
const NEGLIGIBLE: f32 = -20.0;

/// Summarises each row of `logits` as the [header](RANKING_HEADER), then a logit and a token for
/// each of the `best` highest, in order. Of equal logits the lower token comes first.
pub fn rank(logits: &[f32], vocabulary: usize, best: usize) -> Vec<f32> {
    assert!((1..=vocabulary).contains(&best));
    let width = RANKING_HEADER + 2 * best;
    let mut output = vec![0.0; logits.len() / vocabulary * width];
    let rows = logits
        .chunks_exact(vocabulary)
        .zip(output.chunks_exact_mut(width));
    threads::for_each(
        rows,
        logits.len().saturating_mul(32),
        |_, (logits, output)| rank_row(logits, &[], output),
    );
    output
}

/// `others` count towards the header, but are never among the best.
pub(crate) fn rank_row(logits: &[f32], others: &[f32], output: &mut [f32]) {
    Ranking {
        logits,
        others,
        output,
    }
    .dispatch();
}

struct Ranking<'a> {
    logits: &'a [f32],
    others: &'a [f32],
    output: &'a mut [f32],
}

impl SimdOp for Ranking<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let ops = isa.f32();
        let (header, best) = self.output.split_at_mut(RANKING_HEADER);
        let best = best.as_chunks_mut::<2>().0;
        let [(whole, last), (others, last_other)] = [self.logits, self.others].map(|logits| {
            let (whole, rest) = logits.as_chunks::<RUN>();
            let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(f32::MIN));
            (whole, last)
        });
        let runs = || whole.iter().chain([&last]);

        best.fill([f32::MIN, 0.0]);
        for (at, run) in runs().enumerate() {
            if any_above(isa, run, best[best.len() - 1][0]) {
                for (token, &logit) in (at * RUN..).zip(run) {
                    insert(best, logit, token);
                }
            }
        }

        let highest = best[0][0];
        let (mut mass, mut weighted) = (ops.zero(), ops.zero());
        for run in runs().chain(others).chain([&last_other]) {
            if any_above(isa, run, highest + NEGLIGIBLE) {
                for logits in run.chunks_exact(ops.len()) {
                    let gap = ops.sub(ops.load(logits), ops.splat(highest));
                    // Far lower gaps would give subnormal floats, which are slow.
                    let floor = ops.splat(2.0 * NEGLIGIBLE);
                    let gap = ops.select(floor, gap, ops.lt(gap, floor));
                    let share = Exp::apply(isa, gap);
                    mass = ops.add(mass, share);
                    weighted = ops.mul_add(share, gap, weighted);
                }
            }
        }
        let (mass, weighted) = (ops.sum(mass), ops.sum(weighted));
        header.copy_from_slice(&[highest + mass.ln(), mass.ln() - weighted / mass]);
    }
}

#[inline(always)]
fn any_above<I: Isa>(isa: I, run: &[f32; RUN], limit: f32) -> bool {
    let ops = isa.f32();
    let mut any = false;
    for logits in run.chunks_exact(ops.len()) {
        any |= isa.m32().any(ops.gt(ops.load(logits), ops.splat(limit)));
    }
    any
}

fn insert(best: &mut [[f32; 2]], logit: f32, token: usize) {
    if let Some(place) = best.iter().position(|&[other, _]| logit > other) {
        best[place..].rotate_right(1);
        best[place] = [logit, token as f32];
    }
}

/// Unlike `f32::max`, a plain comparison is one vector instruction everywhere.
#[inline(always)]
pub(crate) fn higher(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}
