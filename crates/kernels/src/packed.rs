//! Integer weights, laid out as the dot-product instructions read them.

use std::sync::OnceLock;

/// Relaxed SIMD's dot product is the same on every processor only for weights in `0..=127`.
pub const MAX_BITS: u8 = 7;
/// Added to each code to bring it into that range.
pub(crate) const OFFSET: i8 = 1 << (MAX_BITS - 1);
/// Inputs that one lane of a dot-product instruction sums.
pub(crate) const DEPTH: usize = 4;
/// Outputs that share a cache line.
pub(crate) const PANEL: usize = 16;
/// Outputs are padded to the widest tile of any kernel.
pub(crate) const STRIPE: usize = 4 * PANEL;

/// The weights of [`DEPTH`] inputs for each of [`PANEL`] outputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Line(pub [[u8; DEPTH]; PANEL]);

impl Line {
    /// Each output's code for one of the inputs.
    pub fn codes(&self, input: usize) -> [i8; PANEL] {
        (self.0).map(|quad| (u32::from_le_bytes(quad) >> (8 * input)) as i8 - OFFSET)
    }
}

/// A weight matrix `[outputs, inputs]` of small integers, with a scale for each group of inputs
/// in each row.
pub struct PackedMatrix {
    outputs: usize,
    inputs: usize,
    group: usize,
    /// `[padded outputs / PANEL, quads]`
    pub(crate) lines: Vec<Line>,
    /// `[groups, padded outputs]`
    pub(crate) scales: Vec<f32>,
    /// `[inputs]`
    pub(crate) column_scales: Option<Vec<f32>>,
    /// Measured by the first kernel that sums in 16 bits.
    pub(crate) heaviest_run: OnceLock<i32>,
}

impl PackedMatrix {
    /// Whether rows of `inputs` values can be scaled in groups of `group`.
    pub fn supports_group(inputs: usize, group: usize) -> bool {
        let divides_rows = group.is_multiple_of(DEPTH) && inputs.is_multiple_of(group);
        inputs > 0 && (group == inputs || divides_rows)
    }

    /// Packs row-major `codes` and `scales`. Only the low [`MAX_BITS`] bits of a code count.
    ///
    /// # Panics
    /// If the group is not supported or the lengths disagree.
    pub fn new(codes: &[i8], scales: &[f32], inputs: usize, group: usize) -> Self {
        assert!(Self::supports_group(inputs, group));
        let (outputs, groups) = (codes.len() / inputs, inputs / group);
        assert_eq!(
            (codes.len(), scales.len()),
            (outputs * inputs, outputs * groups)
        );
        let (padded, quads) = (outputs.next_multiple_of(STRIPE), inputs.div_ceil(DEPTH));

        let mut lines = vec![Line([with_offset([0; DEPTH]); PANEL]); padded / PANEL * quads];
        for (output, row) in codes.chunks_exact(inputs).enumerate() {
            pack_row(
                row,
                &mut lines[output / PANEL * quads..][..quads],
                output % PANEL,
            );
        }

        let mut by_group = vec![0.0; groups * padded];
        for (at, &scale) in scales.iter().enumerate() {
            by_group[at % groups * padded + at / groups] = scale;
        }
        Self {
            outputs,
            inputs,
            group,
            lines,
            scales: by_group,
            column_scales: None,
            heaviest_run: OnceLock::new(),
        }
    }

    /// Codes of zero with scales of one, for [`Self::set_quads`] to fill.
    pub(crate) fn zeros(outputs: usize, inputs: usize) -> Self {
        let (padded, quads) = (outputs.next_multiple_of(STRIPE), inputs.div_ceil(DEPTH));
        Self {
            outputs,
            inputs,
            group: inputs,
            lines: vec![Line([with_offset([0; DEPTH]); PANEL]); padded / PANEL * quads],
            scales: vec![1.0; padded],
            column_scales: None,
            heaviest_run: OnceLock::new(),
        }
    }

    /// Sets the same quad of inputs in every row.
    pub(crate) fn set_quads(&mut self, quad: usize, codes: impl Fn(usize) -> [i8; DEPTH]) {
        let quads = self.quads();
        for output in 0..self.outputs {
            self.lines[output / PANEL * quads + quad].0[output % PANEL] =
                with_offset(codes(output));
        }
    }

    /// Scales each column too. Inputs are scaled before they are rounded, which tames those that are always large.
    pub fn with_column_scales(self, column_scales: Option<Vec<f32>>) -> Self {
        assert!(
            column_scales
                .iter()
                .all(|scales| scales.len() == self.inputs)
        );
        Self {
            column_scales,
            ..self
        }
    }

    /// `[outputs, inputs]`
    pub fn shape(&self) -> [usize; 2] {
        [self.outputs, self.inputs]
    }

    /// The values of one row, as an embedding reads them.
    pub fn row(&self, output: usize) -> Vec<f32> {
        assert!(output < self.outputs);
        let panel = &self.lines[output / PANEL * self.quads()..][..self.quads()];
        let codes: Vec<_> = panel.iter().map(|line| line.0[output % PANEL]).collect();
        let groups = codes.as_flattened()[..self.inputs].chunks(self.group);
        let scales = self.scales[output..].iter().step_by(self.padded_outputs());
        let mut values = Vec::with_capacity(self.inputs);
        for (codes, scale) in groups.zip(scales) {
            values.extend(
                codes
                    .iter()
                    .map(|&code| f32::from(code as i8 - OFFSET) * scale),
            );
        }
        if let Some(scales) = &self.column_scales {
            (values.iter_mut().zip(scales)).for_each(|(value, scale)| *value *= scale);
        }
        values
    }

    pub(crate) fn column_scale(&self, column: usize) -> f32 {
        (self.column_scales.as_ref()).map_or(1.0, |scales| scales[column])
    }

    pub(crate) fn group(&self) -> usize {
        self.group
    }

    pub(crate) fn quads(&self) -> usize {
        self.inputs.div_ceil(DEPTH)
    }

    pub(crate) fn group_quads(&self) -> usize {
        self.group.div_ceil(DEPTH)
    }

    pub(crate) fn padded_outputs(&self) -> usize {
        self.outputs.next_multiple_of(STRIPE)
    }
}

/// Browsers optimise a function between its calls, and never within one long call.
#[inline(never)]
fn pack_row(row: &[i8], panel: &mut [Line], lane: usize) {
    let (whole, rest) = row.as_chunks::<DEPTH>();
    for (line, quad) in panel.iter_mut().zip(whole) {
        line.0[lane] = with_offset(*quad);
    }
    if let Some(line) = panel.get_mut(whole.len()) {
        line.0[lane] = with_offset(std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0)));
    }
}

/// Adds [`OFFSET`] to four codes at once: modulo 128, that flips one bit.
fn with_offset(quad: [i8; DEPTH]) -> [u8; DEPTH] {
    let codes: u32 = bytemuck::cast(quad);
    bytemuck::cast((codes ^ 0x4040_4040) & 0x7f7f_7f7f)
}

impl std::fmt::Debug for PackedMatrix {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "PackedMatrix({:?}, group {})",
            self.shape(),
            self.group
        )
    }
}
