//! The product for inputs that are nearly all zero, as after a ReLU: it reads only the weights of
//! the rest, and gives the same bits as the dense product.

use rten_simd::ops::{BitOps, Extend, NumOps};
use rten_simd::{Isa, SimdOp};

use crate::packed::{DEPTH, OFFSET, STRIPE};
use crate::product::round;
use crate::{PackedMatrix, threads};

/// Inputs whose codes are together no larger than this can be summed in 16 bits.
const NARROW_TOTAL: u16 = i16::MAX as u16 / OFFSET as u16;
/// Inputs that are searched for zeros together.
const MASKED: usize = u64::BITS as usize;
/// In judging the work, this product is taken to be so many times cheaper than the dense one.
const USUAL_SAVING: usize = 4;

/// A [`PackedMatrix`] that keeps each input's weights together.
pub struct ColumnMatrix {
    /// `[inputs, outputs in whole stripes]`
    codes: Vec<i8>,
    /// `[outputs]`
    scales: Vec<f32>,
}

impl ColumnMatrix {
    /// None unless `matrix` has one scale for each row, and no others.
    pub fn new(matrix: &PackedMatrix) -> Option<Self> {
        let [outputs, inputs] = matrix.shape();
        if outputs == 0 || matrix.group() != inputs || matrix.column_scales.is_some() {
            return None;
        }
        let height = matrix.padded_outputs();
        let mut codes = vec![0; inputs * height];
        for (quad, columns) in codes.chunks_mut(DEPTH * height).enumerate() {
            for (input, column) in columns.chunks_mut(height).enumerate() {
                for (panel, codes) in column.as_chunks_mut().0.iter_mut().enumerate() {
                    *codes = matrix.lines[panel * matrix.quads() + quad].codes(input);
                }
            }
        }
        let scales = matrix.scales[..outputs].to_vec();
        Some(Self { codes, scales })
    }

    /// `[outputs, inputs]`
    pub fn shape(&self) -> [usize; 2] {
        [self.scales.len(), self.codes.len() / self.height()]
    }

    fn height(&self) -> usize {
        self.scales.len().next_multiple_of(STRIPE)
    }

    /// The values of one row.
    pub fn row(&self, output: usize) -> impl Iterator<Item = f32> {
        let scale = self.scales[output];
        let codes = self.codes[output..].iter().step_by(self.height());
        codes.map(move |&code| f32::from(code) * scale)
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn multiply(&self, input: &[f32]) -> Vec<f32> {
        let [outputs, inputs] = self.shape();
        assert!(input.len().is_multiple_of(inputs));
        let mut product = vec![0.0; input.len() / inputs * outputs];
        let rows = input.chunks(inputs).zip(product.chunks_mut(outputs));
        let work = (input.len() / USUAL_SAVING).saturating_mul(outputs);
        threads::for_each(rows, work, |_, (input, output)| {
            let weights = self;
            Row {
                weights,
                input,
                output,
            }
            .dispatch();
        });
        product
    }
}

/// An input that is not zero, and its weights.
struct Term<'a> {
    column: &'a [[i8; STRIPE]],
    code: i16,
}

struct Row<'a> {
    weights: &'a ColumnMatrix,
    input: &'a [f32],
    output: &'a mut [f32],
}

impl SimdOp for Row<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let mut codes = vec![0; self.input.len().next_multiple_of(MASKED)];
        let step = round(self.input, i8::MAX.into(), &mut codes);

        let (height, mut terms) = (self.weights.height(), Vec::with_capacity(codes.len() / 8));
        for (at, codes) in codes.as_chunks().0.iter().enumerate() {
            let mut used = nonzero(codes);
            while used != 0 {
                let place = used.trailing_zeros() as usize;
                let column = &self.weights.codes[(at * MASKED + place) * height..][..height];
                terms.push(Term {
                    column: column.as_chunks().0,
                    code: codes[place].into(),
                });
                used &= used - 1;
            }
        }
        fetch(&terms);
        let (mut sums, mut rest) = (vec![0; height], &terms[..]);
        while !rest.is_empty() {
            let mut total = 0;
            let fits = |term: &&Term| {
                total += term.code.unsigned_abs();
                total <= NARROW_TOTAL
            };
            let run;
            (run, rest) = rest.split_at(rest.iter().take_while(fits).count());
            add_terms(isa, &mut sums, run);
        }
        for ((output, sum), scale) in self.output.iter_mut().zip(sums).zip(&self.weights.scales) {
            *output += sum as f32 * scale * step;
        }
    }
}

/// A bit for each code that is not zero. A branch for each would often be mispredicted.
#[inline(always)]
fn nonzero(codes: &[i8; MASKED]) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Multiplying by it brings the high bit of each byte into the highest byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let words: [[u8; 8]; 8] = bytemuck::cast(*codes);
    u64::from_le_bytes(words.map(|bytes| {
        let word = u64::from_le_bytes(bytes);
        let marks = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
        (marks.wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// Reads a byte of each cache line, since WebAssembly cannot prefetch. In a loop this short the
/// processor waits for many lines at once, where the product's would wait for them in turn.
#[inline(always)]
fn fetch(terms: &[Term]) {
    let mut seen = 0;
    for term in terms {
        term.column.iter().for_each(|line| seen |= line[0]);
    }
    std::hint::black_box(seen);
}

/// Adds each column, times its code, to `sums`. The codes are within [`NARROW_TOTAL`].
#[inline(always)]
fn add_terms<I: Isa>(isa: I, sums: &mut [i32], terms: &[Term]) {
    /// The vectors in a stripe, where they are narrowest.
    const MOST_VECTORS: usize = 4;
    let (bytes, shorts, words) = (isa.i8(), isa.i16(), isa.i32());
    for (stripe, sums) in sums.as_chunks_mut::<STRIPE>().0.iter_mut().enumerate() {
        let mut halves = [[shorts.zero(); 2]; MOST_VECTORS];
        for term in terms {
            let (line, code) = (&term.column[stripe], shorts.splat(term.code));
            for (vector, [low, high]) in halves[..STRIPE / bytes.len()].iter_mut().enumerate() {
                let weights = bytes.load(&line[vector * bytes.len()..]);
                *low = shorts.mul_add(bytes.extend_low(weights), code, *low);
                *high = shorts.mul_add(bytes.extend_high(weights), code, *high);
            }
        }
        for (sums, &half) in sums
            .chunks_exact_mut(shorts.len())
            .zip(halves.as_flattened())
        {
            let (low, high) = sums.split_at_mut(words.len());
            words.store(words.add(words.load(low), shorts.extend_low(half)), low);
            words.store(words.add(words.load(high), shorts.extend_high(half)), high);
        }
    }
}

impl std::fmt::Debug for ColumnMatrix {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ColumnMatrix({:?})", self.shape())
    }
}
