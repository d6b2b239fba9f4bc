//! Floats to small integers, with no calibration data.

use std::str::FromStr;

use qhat_kernels::MAX_BITS;

use crate::Error;

/// A model wider than this is chosen for its quality, not its size, and is rounded more finely.
const COMPACT_WIDTH: usize = 512;
/// In the output layer of such a model, the codes that share a scale. So do as many of its inputs.
const WIDE_OUTPUT_GROUP: usize = 128;

/// How a bundle stores matrices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    F32,
    /// Each row is rounded to steps of its root mean square over this, or to the finest steps
    /// that its largest value allows. Codes are entropy-coded, so coarser steps take fewer bits.
    Integer {
        steps_per_rms: f32,
    },
}

impl Precision {
    /// About 5.4 bits a weight, which fits t5-small in 41 MB.
    pub const COMPACT: Self = Self::Integer {
        steps_per_rms: 10.0,
    };
    /// All that the kernels can hold.
    pub const FINEST: Self = Self::Integer {
        steps_per_rms: f32::INFINITY,
    };

    pub(super) fn for_width(self, width: usize) -> Self {
        match self {
            Self::Integer { steps_per_rms } if width > COMPACT_WIDTH => Self::Integer {
                steps_per_rms: 2.0 * steps_per_rms,
            },
            _ => self,
        }
    }
}

impl FromStr for Precision {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "int" => Ok(Self::COMPACT),
            "f32" => Ok(Self::F32),
            _ => Err(Error::InvalidOption {
                name: "precision",
                expected: "int or f32".into(),
                actual: format!("{name:?}"),
            }),
        }
    }
}

/// A row-major matrix whose values are `code * scale * column scale`.
pub struct Quantised {
    pub codes: Vec<i8>,
    /// One for each `group` codes.
    pub scales: Vec<f32>,
    pub group: usize,
    pub column_scales: Option<Vec<f32>>,
}

impl Quantised {
    pub(super) const BITS: u8 = MAX_BITS;

    pub(super) fn new(values: &[f32], group: usize, steps_per_rms: f32) -> Self {
        let largest_code = f32::from((1i8 << (Self::BITS - 1)) - 1);
        let (mut codes, mut scales) = (Vec::with_capacity(values.len()), vec![]);
        for values in values.chunks(group) {
            let largest = values
                .iter()
                .fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
            let rms = (values.iter().map(|value| value * value).sum::<f32>() / group as f32).sqrt();
            let scale = (largest / largest_code).max(rms / steps_per_rms);
            codes.extend(
                values
                    .iter()
                    .map(|value| (value / scale).round_ties_even() as i8),
            );
            scales.push(scale);
        }
        Self {
            codes,
            scales,
            group,
            column_scales: None,
        }
    }

    /// For a matrix whose inputs are multiplied by `gain`.
    ///
    /// A few of T5's final gains are sixty times the rest. They magnify the rounding of their columns,
    /// and leave few steps for the other inputs. Moving half of each gain, in logarithms, from the
    /// inputs into the weights mends both.
    pub(super) fn balanced(values: &[f32], gain: &[f32], steps_per_rms: f32) -> Self {
        let mut squares = vec![f32::MIN_POSITIVE; gain.len()];
        for row in values.chunks(gain.len()) {
            squares
                .iter_mut()
                .zip(row)
                .for_each(|(sum, value)| *sum += value * value);
        }
        let emphasis: Vec<f32> = gain
            .iter()
            .zip(squares)
            .map(|(gain, squares)| (gain.abs() / squares.sqrt()).sqrt())
            .collect();
        let mut sorted = emphasis.clone();
        sorted.sort_by(f32::total_cmp);
        let median = sorted[sorted.len() / 2].max(f32::MIN_POSITIVE);
        // A tied embedding reads every column, so none may become much coarser.
        let column_scales: Vec<f32> = emphasis
            .iter()
            .map(|emphasis| (median / emphasis).clamp(1.0 / 16.0, 1.25))
            .collect();

        let rows = values.chunks(gain.len());
        let values: Vec<f32> = rows
            .flat_map(|row| {
                row.iter()
                    .zip(&column_scales)
                    .map(|(value, scale)| value / scale)
            })
            .collect();
        let width = gain.len();
        let has_groups = width > COMPACT_WIDTH && width.is_multiple_of(WIDE_OUTPUT_GROUP);
        let group = if has_groups { WIDE_OUTPUT_GROUP } else { width };
        Self {
            column_scales: Some(column_scales),
            ..Self::new(&values, group, steps_per_rms)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_widens_the_step_and_is_never_clipped() {
        let mut values = vec![1.0; 400];
        assert_eq!(Quantised::new(&values, 400, 10.0).codes, [10; 400]);
        values[0] = -63.0;
        let Quantised { codes, scales, .. } = Quantised::new(&values, 400, 10.0);
        assert_eq!((codes[0], codes[1], scales), (-63, 1, vec![1.0]));
    }

    #[test]
    fn a_column_with_a_large_gain_gets_finer_steps() {
        let matrix = Quantised::balanced(&[1.0; 4], &[16.0, 1.0, 1.0, 0.0], 10.0);
        assert_eq!(matrix.column_scales.unwrap(), [0.25, 1.0, 1.0, 1.25]);
        assert_eq!(matrix.codes, [19, 5, 5, 4]);
    }

    #[test]
    fn an_outlier_of_a_wide_output_layer_coarsens_only_its_group() {
        let mut values = [vec![1.0; 768], vec![630.0; 768]].concat();
        (values[0], values[768]) = (630.0, 1.0);
        let matrix = Quantised::balanced(&values, &[1.0; 768], 20.0);
        assert_eq!((matrix.codes[127], matrix.codes[128]), (0, 20));
    }

    #[test]
    fn a_row_of_zeros_stays_zeros() {
        assert_eq!(Quantised::new(&[0.0; 4], 4, 10.0).codes, [0; 4]);
    }
}
