//! Hands out a checkpoint's tensors, and stores each on the way.

use burn::tensor::Device;
use safetensors::{Dtype, SafeTensors};

use super::WEIGHTS;
use crate::bundle::source::check_shape;
use crate::bundle::{Matrix, TensorSource, TensorWriter};
use crate::layers::Weight;
use crate::{Error, Result};

pub(super) struct Copier<'a> {
    pub tensors: &'a SafeTensors<'a>,
    pub writer: TensorWriter,
    pub device: Device,
}

impl Copier<'_> {
    fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let tensor = self
            .tensors
            .tensor(name)
            .map_err(|_| Error::MissingTensor { name: name.into() })?;
        check_shape(name, tensor.shape(), shape)?;
        if tensor.dtype() != Dtype::F32 {
            return Err(Error::UnsupportedModel(format!(
                "{name} is {}, not F32",
                tensor.dtype()
            )));
        }
        let values: Vec<f32> = bytemuck::pod_collect_to_vec(tensor.data());
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::malformed(
                WEIGHTS,
                format!("{name} holds a value that is not a number"),
            ));
        }
        Ok(values)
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

    fn output_layer(&mut self, name: &str, shape: [usize; 2], gain: &str) -> Result<Weight> {
        let (values, gain) = (self.read(name, &shape)?, self.read(gain, &shape[1..])?);
        let matrix = self.writer.add_matrix(name, shape, values, Some(&gain));
        Ok(matrix.into_weight(shape[1], &self.device))
    }
}
