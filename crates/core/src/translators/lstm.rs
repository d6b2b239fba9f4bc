//! The article's translator: stacked LSTMs with global attention and input feeding (Luong et al.,
//! 2015). With variational dropout (Gal and Ghahramani, 2016) it is the Bayesian translator.

mod config;
mod decoder;
mod dropout;
mod encoder;
mod memory;
mod schedule;
mod stack;

use burn::module::Module;
use burn::tensor::{Device, Tensor};
use fastrand::Rng;

use super::{Decoder, Encoder};
use crate::Result;
use crate::bundle::{Matrix, Precision, RandomWeights, TensorSource, TensorWriter};
use crate::layers::Weight;
pub use config::LstmConfig;
pub use decoder::LstmDecoder;
pub use dropout::Dropout;
pub use encoder::LstmEncoder;

/// Both halves as one module, to train.
#[derive(Module, Debug)]
pub struct LstmTranslator {
    encoder: LstmEncoder,
    decoder: LstmDecoder,
}

impl LstmTranslator {
    pub fn load(
        config: &LstmConfig,
        encoder: &mut dyn TensorSource,
        decoder: &mut dyn TensorSource,
    ) -> Result<Self> {
        Ok(Self {
            encoder: LstmEncoder::load(config, encoder)?,
            decoder: LstmDecoder::load(config, decoder)?,
        })
    }

    pub fn random(config: &LstmConfig, mut rng: Rng, device: Device) -> Result<Self> {
        let mut source = || {
            FirstWeights(RandomWeights {
                rng: rng.fork(),
                device: device.clone(),
            })
        };
        Self::load(config, &mut source(), &mut source())
    }

    /// The encoder's stream of tensors, and the decoder's.
    pub fn save(&self, precision: Precision) -> Result<[Vec<u8>; 2]> {
        let [mut encoder, mut decoder] = [precision; 2].map(TensorWriter::new);
        self.encoder.stack.save(&mut encoder)?;
        self.decoder.save(&mut decoder)?;
        Ok([encoder, decoder].map(TensorWriter::finish))
    }

    pub fn config(&self) -> &LstmConfig {
        &self.encoder.config
    }

    /// Whether its weights are integers already.
    pub fn is_packed(&self) -> bool {
        matches!(self.encoder.stack.embedding, Weight::Packed(_))
    }

    /// The teacher-forced logits of each target token, `[tokens, vocabulary]`, with the dropout
    /// masks of a seed or with none.
    pub fn logits(&self, sources: &[&[u32]], targets: &[&[u32]], seed: Option<u64>) -> Tensor<2> {
        let (encoder, decoder) = (self.encoder.seeded(seed), self.decoder.seeded(seed));
        decoder.logits(super::teacher_force(&decoder, &encoder.encode(sources), targets).output)
    }
}

/// With the usual small weights, so little of the source gets through the stack at first that
/// attention is slow to form.
struct FirstWeights(RandomWeights);

impl TensorSource for FirstWeights {
    fn device(&self) -> &Device {
        self.0.device()
    }

    fn values(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let mut biases = self.0.values(name, shape)?;
        if name.contains("layers") {
            let width = biases.len() / 4;
            // Forget gates start open.
            biases[width..2 * width].fill(1.0);
        }
        Ok(biases)
    }

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        let mut matrix = self.0.matrix(name, shape)?;
        if let Matrix::Floats(values) = &mut matrix
            && name.contains("layers")
        {
            values.iter_mut().for_each(|value| *value *= 3.0);
        }
        Ok(matrix)
    }
}
