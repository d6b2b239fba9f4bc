//! Reads a stream of tensors, and allocates no more than its bytes can fill.

use burn::tensor::Device;
use qhat_kernels::{MAX_BITS, PackedMatrix};

use super::{Entry, FLOAT_BITS, Index};
use crate::bundle::files::parse_json;
use crate::bundle::source::check_shape;
use crate::bundle::{Matrix, Quantised, TensorSource};
use crate::layers::Weight;
use crate::{Error, Result};

/// Browsers optimise a function between its calls, and never within one long call.
const INFLATED_AT_ONCE: usize = 1 << 16;

pub struct TensorReader<'a> {
    /// What errors call the stream.
    label: &'a str,
    index: Index,
    payloads: &'a [u8],
    device: Device,
}

impl<'a> TensorReader<'a> {
    pub fn new(label: &'a str, stream: &'a [u8], device: &Device) -> Result<Self> {
        let split = |(length, rest): (&[u8; 4], &'a [u8])| {
            rest.split_at_checked(u32::from_le_bytes(*length) as usize)
        };
        let parts = stream.split_first_chunk().and_then(split);
        let (index, payloads) =
            parts.ok_or_else(|| Error::malformed(label, "it ends within its index"))?;
        Ok(Self {
            label,
            index: parse_json(label, index)?,
            payloads,
            device: device.clone(),
        })
    }

    fn find(&self, name: &str, shape: &[usize]) -> Result<(&Entry, &'a [u8])> {
        let entry = self
            .index
            .get(name)
            .ok_or_else(|| Error::MissingTensor { name: name.into() })?;
        check_shape(name, &entry.shape, shape)?;
        let payload = self.payloads.get(entry.bytes[0]..entry.bytes[1]);
        Ok((entry, payload.ok_or_else(|| self.damaged(name))?))
    }

    fn damaged(&self, name: &str) -> Error {
        Error::malformed(
            self.label,
            format!("the bytes of tensor {name} do not fit its description"),
        )
    }
}

impl TensorSource for TensorReader<'_> {
    fn device(&self) -> &Device {
        &self.device
    }

    fn values(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let (entry, payload) = self.find(name, shape)?;
        let size = shape
            .iter()
            .try_fold(size_of::<f32>(), |size, &length| size.checked_mul(length));
        if entry.bits != FLOAT_BITS || size != Some(payload.len()) {
            return Err(self.damaged(name));
        }
        Ok(bytemuck::pod_collect_to_vec(payload))
    }

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        let (entry, payload) = self.find(name, &shape)?;
        match (entry.bits, entry.group) {
            (FLOAT_BITS, _) => self.values(name, &shape).map(Matrix::Floats),
            (..=MAX_BITS, Some(group)) if PackedMatrix::supports_group(shape[1], group) => {
                integers(payload, shape, group, entry.column_scales)
                    .map(Matrix::Integers)
                    .ok_or_else(|| self.damaged(name))
            }
            (bits, group) => {
                let group = group.unwrap_or(shape[1]);
                Err(Error::UnsupportedModel(format!(
                    "{name} has {bits} bits in groups of {group}"
                )))
            }
        }
    }

    fn derived(
        &mut self,
        name: &str,
        shape: [usize; 2],
        _: &dyn Fn() -> Option<Vec<f32>>,
    ) -> Result<Option<Weight>> {
        let is_stored = self.index.contains_key(name);
        is_stored
            .then(|| self.weight(&[name.into()], shape))
            .transpose()
    }
}

fn integers(
    payload: &[u8],
    [outputs, inputs]: [usize; 2],
    group: usize,
    has_column_scales: bool,
) -> Option<Quantised> {
    let count = outputs.checked_mul(inputs)?;
    let (scales, coded) =
        payload.split_at_checked((count / group).checked_mul(size_of::<f32>())?)?;
    let (column_scales, coded) =
        coded.split_at_checked(usize::from(has_column_scales) * inputs * size_of::<f32>())?;
    // A Huffman code has at least one bit.
    if count / 8 > coded.len() {
        return None;
    }
    Some(Quantised {
        codes: inflate(coded, count)?,
        scales: bytemuck::pod_collect_to_vec(scales),
        group,
        column_scales: has_column_scales.then(|| bytemuck::pod_collect_to_vec(column_scales)),
    })
}

/// None unless the zlib stream holds `count` bytes.
fn inflate(mut coded: &[u8], count: usize) -> Option<Vec<i8>> {
    // One spare byte lets the decompressor go on to the end of the stream.
    let (mut codes, mut written) = (vec![0; count + 1], 0);
    let mut decompressor = fdeflate::Decompressor::new();
    // The file's SHA-256 has been checked.
    decompressor.ignore_adler32();
    for start in (0..codes.len()).step_by(INFLATED_AT_ONCE) {
        let room = &mut codes[..(start + INFLATED_AT_ONCE).min(count + 1)];
        let room = bytemuck::cast_slice_mut(room);
        let (taken, given) = decompressor.read(coded, room, written, true).ok()?;
        (coded, written) = (&coded[taken..], written + given);
    }
    codes.pop();
    (written == count).then_some(codes)
}
