//! Batches of labelled sentences, with what the predictor reads of the frozen encoder's output.

use burn::tensor::{DType, Device, Tensor};
use qhat_core::Model;
use qhat_core::quality::{Features, MetaPredictor};
use qhat_core::translators::Encoding;

use super::labels::Labelled;

/// Features are kept up to this size, and computed anew in each epoch beyond it.
const CACHE_BYTES: usize = 8 << 30;

pub struct Batches<'a> {
    model: &'a Model,
    /// Only to read features with, on the model's device.
    reader: MetaPredictor,
    /// Each batch's examples, and their features in half precision.
    batches: Vec<(&'a [Labelled], Option<Features>)>,
    cached_bytes: usize,
}

impl<'a> Batches<'a> {
    pub fn new(
        examples: &'a [Labelled],
        size: usize,
        reader: MetaPredictor,
        model: &'a Model,
    ) -> Self {
        Self {
            model,
            reader,
            batches: examples.chunks(size).map(|batch| (batch, None)).collect(),
            cached_bytes: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.batches.len()
    }

    pub fn get(&mut self, index: usize, device: &Device) -> (&'a [Labelled], Features) {
        let (examples, cached) = &mut self.batches[index];
        let features = cached.clone().unwrap_or_else(|| {
            let features = self.reader.features(&encode(examples, self.model));
            let halved = features.map(|it| it.to_device(&Device::flex()).cast(DType::F16));
            self.cached_bytes += 2 * halved.tokens.shape().num_elements();
            *cached = (self.cached_bytes <= CACHE_BYTES).then(|| halved.clone());
            halved
        });
        let widened = |it: Tensor<2>| Tensor::from_data(it.cast(DType::F32).into_data(), device);
        (examples, features.map(widened))
    }
}

pub fn encode(examples: &[Labelled], model: &Model) -> Encoding {
    let sources: Vec<_> = examples.iter().map(|example| &*example.source).collect();
    model.encoder.encode(&sources)
}
