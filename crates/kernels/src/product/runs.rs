//! How many products a [narrow](super::tile::Dot::IS_NARROW) kernel can sum in 16 bits.
//!
//! Each half of a lane sums two inputs of every quad. The sum may wrap on its way, as long as it
//! ends within 16 bits. By Cauchy and Schwarz, it is at most the length of those inputs times the
//! length of their weights.

use crate::packed::{DEPTH, Line, OFFSET, PANEL, PackedMatrix};

/// In quads. Longer runs would seldom be safe, and would save little.
const LONGEST: usize = 32;
/// The runs whose weights are measured.
const WEIGHED: usize = 16;
/// Four products of any codes fit.
const SHORTEST: usize = 2;

/// The longest safe run for these rows of codes.
#[inline(always)]
pub(super) fn longest(codes: &[[i8; DEPTH]], weights: &PackedMatrix) -> usize {
    let heaviest = *weights.heaviest_run.get_or_init(|| heaviest(weights));
    let limit = |run: usize| i32::from(i16::MAX).pow(2) / (heaviest * run.div_ceil(WEIGHED) as i32);
    let mut run = LONGEST;
    let mut most = limit(run);
    for group in codes.chunks(weights.group_quads()) {
        for stretch in group.chunks(LONGEST) {
            while run > SHORTEST && stretch.chunks(run).any(|it| squared_length(it) > most) {
                run /= 2;
                most = limit(run);
            }
        }
    }
    run
}

/// What cancels the weights' offset in the sum over these codes.
#[inline(always)]
pub(super) fn start(codes: &[[i8; DEPTH]], is_narrow: bool) -> i32 {
    let [low, high] = by_half(codes, |code| code).map(|sum| sum.wrapping_mul(-i32::from(OFFSET)));
    match is_narrow {
        true => low & 0xffff | high << 16,
        false => low.wrapping_add(high),
    }
}

/// Of the longer half.
#[inline(always)]
fn squared_length(codes: &[[i8; DEPTH]]) -> i32 {
    let [low, high] = by_half(codes, |code| code * code);
    low.max(high)
}

/// Sums a term for each code.
#[inline(always)]
fn by_half(codes: &[[i8; DEPTH]], term: impl Fn(i32) -> i32) -> [i32; 2] {
    let (mut low, mut high) = (0, 0);
    for &quad in codes {
        // Shifting the codes out of a word vectorises over the quads.
        let word: i32 = bytemuck::cast(quad);
        low += term(word << 24 >> 24) + term(word << 16 >> 24);
        high += term(word << 8 >> 24) + term(word >> 24);
    }
    [low, high]
}

/// The most that the squares of one half's weights come to, in any weighed run.
fn heaviest(weights: &PackedMatrix) -> i32 {
    let groups = weights.lines.chunks(weights.group_quads());
    let runs = groups.flat_map(|group| group.chunks(WEIGHED));
    runs.map(heaviest_half).fold(1, i32::max)
}

/// Browsers optimise a function between its calls, and never within one long call.
#[inline(never)]
fn heaviest_half(lines: &[Line]) -> i32 {
    let mut sums = [0u16; 2 * PANEL];
    for line in lines {
        let pairs: [u16; 2 * PANEL] = bytemuck::cast(line.0);
        for (sum, pair) in sums.iter_mut().zip(pairs) {
            let [low, high] = [pair & 0xff, pair >> 8].map(|it| it as i16 - i16::from(OFFSET));
            *sum = sum.saturating_add((low * low + high * high) as u16);
        }
    }
    match sums.into_iter().fold(0, u16::max) {
        u16::MAX => (2 * WEIGHED) as i32 * i32::from(OFFSET).pow(2),
        most => most.into(),
    }
}
