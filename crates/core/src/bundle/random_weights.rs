//! A model's first weights.

use burn::tensor::Device;
use fastrand::Rng;

use super::{Matrix, TensorSource};
use crate::Result;

/// Matrices are uniform within one over the root of their inputs; all else is zero.
pub struct RandomWeights {
    pub rng: Rng,
    pub device: Device,
}

impl TensorSource for RandomWeights {
    fn device(&self) -> &Device {
        &self.device
    }

    fn values(&mut self, _name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        Ok(vec![0.0; shape.iter().product()])
    }

    fn matrix(&mut self, _name: &str, [outputs, inputs]: [usize; 2]) -> Result<Matrix> {
        let bound = (inputs as f32).sqrt().recip();
        let values = (0..outputs * inputs).map(|_| (2.0 * self.rng.f32() - 1.0) * bound);
        Ok(Matrix::Floats(values.collect()))
    }
}
