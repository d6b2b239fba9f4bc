//! Writes a stream of tensors.

use burn::tensor::Tensor;
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
};

use super::{Entry, FLOAT_BITS, Index};
use crate::bundle::{Matrix, Precision, Quantised};
use crate::{Error, Result};

pub struct TensorWriter {
    precision: Precision,
    index: Index,
    payloads: Vec<u8>,
}

impl TensorWriter {
    pub fn new(precision: Precision) -> Self {
        Self {
            precision,
            index: Index::new(),
            payloads: vec![],
        }
    }

    /// Stores floats, whatever the precision.
    pub fn add_values(&mut self, name: &str, shape: &[usize], values: &[f32]) {
        self.add(name, shape, None, &[bytemuck::cast_slice(values)]);
    }

    /// Stores a matrix at the writer's precision, and gives what a reader will get. `gain` is what
    /// its inputs are multiplied by, if that is known.
    pub fn add_matrix(
        &mut self,
        name: &str,
        shape: [usize; 2],
        values: Vec<f32>,
        gain: Option<&[f32]>,
    ) -> Matrix {
        let Precision::Integer { steps_per_rms } = self.precision else {
            self.add_values(name, &shape, &values);
            return Matrix::Floats(values);
        };
        let matrix = match gain {
            Some(gain) => Quantised::balanced(&values, gain, steps_per_rms),
            None => Quantised::new(&values, shape[1], steps_per_rms),
        };
        let scales = [
            &matrix.scales[..],
            matrix.column_scales.as_deref().unwrap_or_default(),
        ]
        .concat();
        let codes = entropy_code(bytemuck::cast_slice(&matrix.codes));
        self.add(
            name,
            &shape,
            Some(&matrix),
            &[bytemuck::cast_slice(&scales), &codes],
        );
        Matrix::Integers(matrix)
    }

    /// Stores a trained tensor. It waits for the device, which a browser cannot do for a GPU.
    pub fn add_tensor<const D: usize>(&mut self, name: &str, tensor: Tensor<D>) -> Result<()> {
        let shape = tensor.dims();
        let values = tensor
            .into_data()
            .try_into_vec()
            .map_err(|cause| Error::Device(cause.to_string()))?;
        match shape[..] {
            [outputs, inputs] => drop(self.add_matrix(name, [outputs, inputs], values, None)),
            _ => self.add_values(name, &shape, &values),
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<u8> {
        let index = serde_json::to_vec(&self.index).expect("an index is plain data");
        [
            &(index.len() as u32).to_le_bytes()[..],
            &index,
            &self.payloads,
        ]
        .concat()
    }

    fn add(
        &mut self,
        name: &str,
        shape: &[usize],
        integers: Option<&Quantised>,
        payload: &[&[u8]],
    ) {
        let start = self.payloads.len();
        payload
            .iter()
            .for_each(|part| self.payloads.extend_from_slice(part));

        let entry = Entry {
            shape: shape.into(),
            bits: integers.map_or(FLOAT_BITS, |_| Quantised::BITS),
            group: integers.map(|matrix| matrix.group),
            column_scales: integers.is_some_and(|matrix| matrix.column_scales.is_some()),
            bytes: [start, self.payloads.len()],
        };
        self.index.insert(name.into(), entry);
    }
}

/// A zlib stream of Huffman codes alone: weights have no repeats worth looking for.
fn entropy_code(bytes: &[u8]) -> Vec<u8> {
    let mut compressor =
        CompressorOxide::with_params(DataFormat::Zlib, 2, CompressionStrategy::HuffmanOnly, 15);
    let mut coded = vec![];
    compress_to_output(&mut compressor, bytes, TDEFLFlush::Finish, |chunk| {
        coded.extend_from_slice(chunk);
        true
    });
    coded
}
