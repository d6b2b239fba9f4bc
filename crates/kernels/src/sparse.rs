//! The product for inputs that are nearly all zero, as after a ReLU: it reads only the weights of
//! the rest, and gives the same bits as the dense product.

use std::array::from_fn;

use rten_simd::ops::{BitOps, Extend, NumOps};
use rten_simd::{Isa, SimdOp};

use crate::packed::{DEPTH, STRIPE};
use crate::product::round;
use crate::{PackedMatrix, threads};

/// Products of a weight and an input whose sum still fits in 16 bits.
const SET: usize = 4;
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

struct Row<'a> {
    weights: &'a ColumnMatrix,
    input: &'a [f32],
    output: &'a mut [f32],
}

impl SimdOp for Row<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let mut codes = vec![0; self.input.len().next_multiple_of(DEPTH)];
        let step = round(self.input, i8::MAX.into(), &mut codes);

        let (quads, _) = codes.as_chunks::<DEPTH>();
        let quads = keep(0..quads.len(), quads.len(), |quad| {
            quads[quad] != [0; DEPTH]
        });
        let inputs = quads
            .iter()
            .flat_map(|quad| quad * DEPTH..(quad + 1) * DEPTH);
        let used = keep(inputs, quads.len() * DEPTH, |input| codes[input] != 0);

        let height = self.weights.height();
        let column = |input: usize| &self.weights.codes[input * height..][..height];
        fetch(used.iter().map(|&input| column(input)));
        let mut sums = vec![0; height];
        for set in used.chunks(SET) {
            let input = |at: usize| set[at % set.len()];
            let columns = from_fn(|at| column(input(at)));
            // The last set is filled up with zeros.
            let codes = from_fn(|at| if at < set.len() { codes[input(at)] } else { 0 });
            add_columns(isa, &mut sums, columns, codes);
        }
        for ((output, sum), scale) in self.output.iter_mut().zip(sums).zip(&self.weights.scales) {
            *output += sum as f32 * scale * step;
        }
    }
}

/// Filters `count` places with no branch, which would often be mispredicted.
#[inline(always)]
pub(crate) fn keep(
    places: impl Iterator<Item = usize>,
    count: usize,
    test: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut kept, mut end) = (vec![0; count], 0);
    places.for_each(|place| {
        kept[end] = place;
        end += usize::from(test(place));
    });
    kept.truncate(end);
    kept
}

/// Reads a byte of each cache line, since WebAssembly cannot prefetch. In a loop this short the
/// processor waits for many lines at once, where the product's would wait for them in turn.
#[inline(always)]
fn fetch<'a>(columns: impl Iterator<Item = &'a [i8]>) {
    let lines = columns.flat_map(|column| column.as_chunks::<STRIPE>().0);
    std::hint::black_box(lines.fold(0, |seen, line| seen | line[0]));
}

/// Adds each column, times its code, to `sums`.
#[inline(always)]
fn add_columns<I: Isa>(isa: I, sums: &mut [i32], columns: [&[i8]; SET], codes: [i8; SET]) {
    let (bytes, shorts, words) = (isa.i8(), isa.i16(), isa.i32());
    let sums = sums.as_chunks_mut::<STRIPE>().0;
    let columns = columns.map(|column| &column.as_chunks::<STRIPE>().0[..sums.len()]);
    for (stripe, sums) in sums.iter_mut().enumerate() {
        for (vector, sums) in sums.chunks_exact_mut(bytes.len()).enumerate() {
            let mut halves = [shorts.zero(); 2];
            for at in 0..SET {
                let weights = bytes.load(&columns[at][stripe][vector * bytes.len()..]);
                let code = shorts.splat(codes[at].into());
                halves[0] = shorts.mul_add(bytes.extend_low(weights), code, halves[0]);
                halves[1] = shorts.mul_add(bytes.extend_high(weights), code, halves[1]);
            }
            for (sums, half) in sums.chunks_exact_mut(shorts.len()).zip(halves) {
                let (low, high) = sums.split_at_mut(words.len());
                words.store(words.add(words.load(low), shorts.extend_low(half)), low);
                words.store(words.add(words.load(high), shorts.extend_high(half)), high);
            }
        }
    }
}

impl std::fmt::Debug for ColumnMatrix {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ColumnMatrix({:?})", self.shape())
    }
}
