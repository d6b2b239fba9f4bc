//! Tokens to the vectors that a stack starts from.

use burn::module::Module;
use burn::tensor::Tensor;

use crate::backend::{Window, floats};
use crate::layers::Weight;

/// The longest sinusoid is this many times the shortest.
const WAVELENGTH_RATIO: f64 = 10_000.0;

#[derive(Module, Debug)]
pub struct Embedding {
    /// `[vocabulary, width]`
    pub table: Weight,
    pub scale: f32,
    /// Whether positions are added here, and not left to attention.
    pub has_sinusoids: bool,
}

impl Embedding {
    /// `[tokens, width]`
    pub fn words(&self, tokens: &[&[u32]]) -> Tensor<2> {
        self.table.embed(&tokens.concat()) * self.scale
    }

    /// Gives each of `words` its position: they are the last of their windows' keys.
    pub fn place(&self, words: Tensor<2>, windows: &[Window]) -> Tensor<2> {
        if !self.has_sinusoids {
            return words;
        }
        let (shape @ [_, width], device) = (words.dims(), words.device());
        let frequencies: Vec<f64> = (0..width)
            .step_by(2)
            .map(|at| WAVELENGTH_RATIO.powf(-(at as f64) / width as f64))
            .collect();
        let mut values = Vec::with_capacity(shape[0] * width);
        for Window { queries, keys } in windows {
            for position in keys.len() - queries..keys.len() {
                let angles = frequencies.iter().map(|rate| rate * position as f64);
                let waves = angles.clone().map(f64::sin).chain(angles.map(f64::cos));
                values.extend(waves.take(width).map(|value| value as f32));
            }
        }
        words + floats(values, shape, &device)
    }
}
