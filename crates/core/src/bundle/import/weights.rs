//! The tensors of a checkpoint, read where they lie in its file.

use std::cell::Cell;
use std::collections::BTreeMap;

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensors};

use super::pytorch;
use crate::bundle::source::check_shape;
use crate::{Error, Result};

/// Tied tensors are read up to three times. A file that describes more is repeating itself.
const MAX_READS_OF_A_BYTE: usize = 4;

/// A view of a file's bytes.
pub(super) struct Stored<'a> {
    pub dtype: Dtype,
    pub shape: Vec<usize>,
    /// In elements, if the file gives any.
    pub strides: Option<Vec<usize>>,
    /// From the first element on.
    pub bytes: &'a [u8],
}

pub(super) struct Weights<'a> {
    file: &'static str,
    tensors: BTreeMap<String, Stored<'a>>,
    /// Bytes that may yet be read.
    allowance: Cell<usize>,
}

impl<'a> Weights<'a> {
    /// In order of preference.
    pub const FILES: [&'static str; 2] = ["model.safetensors", "pytorch_model.bin"];

    pub fn read(file: &'static str, bytes: &'a [u8]) -> Result<Self> {
        let tensors = if bytes.starts_with(b"version https://git-lfs") {
            Err("it is a pointer in the weights' place; run `git lfs pull`".into())
        } else if file == Self::FILES[0] {
            safetensors(bytes).map_err(|cause| cause.to_string())
        } else {
            pytorch::tensors(bytes)
        };
        Ok(Self {
            file,
            tensors: tensors.map_err(|cause| Error::malformed(file, cause))?,
            allowance: bytes.len().saturating_mul(MAX_READS_OF_A_BYTE).into(),
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.tensors.contains_key(name)
    }

    /// A vector or a matrix, row by row.
    pub fn values(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let tensor = self.tensors.get(name);
        let tensor = tensor.ok_or_else(|| Error::MissingTensor { name: name.into() })?;
        check_shape(name, &tensor.shape, shape)?;
        let values = match tensor.dtype {
            Dtype::F32 => self.widen(tensor, f32::from_le_bytes),
            Dtype::F16 => self.widen(tensor, |bytes| f16::from_le_bytes(bytes).into()),
            Dtype::BF16 => self.widen(tensor, |bytes| bf16::from_le_bytes(bytes).into()),
            other => {
                let cause = format!("{name} is {other}, not F32, F16 or BF16");
                return Err(Error::UnsupportedModel(cause));
            }
        };
        let fault = |cause| Error::malformed(self.file, format!("{name} {cause}"));
        let values = values.ok_or_else(|| fault("has more values than the file holds"))?;
        match values.iter().all(|value| value.is_finite()) {
            true => Ok(values),
            false => Err(fault("holds a value that is not a number")),
        }
    }

    fn widen<const N: usize>(
        &self,
        tensor: &Stored,
        widen: impl Fn([u8; N]) -> f32,
    ) -> Option<Vec<f32>> {
        let (rows, columns) = match tensor.shape[..] {
            [columns] => (1, columns),
            [rows, columns] => (rows, columns),
            _ => return None,
        };
        let (down, across) = match tensor.strides.as_deref() {
            None => (columns, 1),
            Some(&[across]) => (0, across),
            Some(&[down, across]) => (down, across),
            Some(_) => return None,
        };
        let count = rows.checked_mul(columns)?;
        let allowance = self.allowance.get().checked_sub(count.checked_mul(N)?)?;
        self.allowance.set(allowance);

        let (elements, mut values) = (tensor.bytes.as_chunks().0, Vec::with_capacity(count));
        for row in 0..rows {
            let row = elements.get(row.checked_mul(down)?..)?;
            let row = row.get(..=columns.checked_sub(1)?.checked_mul(across)?)?;
            values.extend((0..columns).map(|column| widen(row[column * across])));
        }
        Some(values)
    }
}

fn safetensors(
    bytes: &[u8],
) -> std::result::Result<BTreeMap<String, Stored<'_>>, safetensors::SafeTensorError> {
    let tensors = SafeTensors::deserialize(bytes)?.tensors().into_iter();
    let stored = tensors.map(|(name, view)| {
        let stored = Stored {
            dtype: view.dtype(),
            shape: view.shape().into(),
            strides: None,
            bytes: view.data(),
        };
        (name, stored)
    });
    Ok(stored.collect())
}
