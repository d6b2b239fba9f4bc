//! Hands out a checkpoint's tensors, and stores each on the way.

use burn::tensor::Device;

use super::Weights;
use crate::Result;
use crate::bundle::{Matrix, Precision, TensorSource, TensorWriter};
use crate::layers::Weight;

pub(super) struct Copier<'a> {
    weights: &'a Weights<'a>,
    /// Names of one tensor, which a checkpoint may keep under any of them.
    tied: &'a [&'a str],
    writer: TensorWriter,
    device: Device,
}

impl<'a> Copier<'a> {
    pub fn new(weights: &'a Weights<'a>, tied: &'a [&'a str], precision: Precision) -> Self {
        Self {
            weights,
            tied,
            writer: TensorWriter::new(precision),
            device: Device::flex(),
        }
    }

    /// The stream of all that was asked for.
    pub fn finish(self) -> Vec<u8> {
        self.writer.finish()
    }

    fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let mut names = self.tied.iter().filter(|_| self.tied.contains(&name));
        let stored = names.find(|name| self.weights.has(name));
        self.weights.values(stored.unwrap_or(&name), shape)
    }
}

impl TensorSource for Copier<'_> {
    fn device(&self) -> &Device {
        &self.device
    }

    fn values(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let values = self.read(name, shape)?;
        self.writer.add_values(name, shape, &values);
        Ok(values)
    }

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        let values = self.read(name, &shape)?;
        Ok(self.writer.add_matrix(name, shape, values, None))
    }

    fn derived(
        &mut self,
        name: &str,
        shape: [usize; 2],
        derive: &dyn Fn() -> Option<Vec<f32>>,
    ) -> Result<Option<Weight>> {
        let matrix = derive().map(|values| self.writer.add_matrix(name, shape, values, None));
        Ok(matrix.map(|matrix| matrix.into_weight(shape[1], &self.device)))
    }

    fn output_layer(&mut self, name: &str, shape: [usize; 2], gain: &str) -> Result<Weight> {
        let (values, gain) = (self.read(name, &shape)?, self.read(gain, &shape[1..])?);
        let matrix = self.writer.add_matrix(name, shape, values, Some(&gain));
        Ok(matrix.into_weight(shape[1], &self.device))
    }
}
