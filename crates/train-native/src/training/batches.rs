//! Batches of labelled sentences, with the frozen encoder's output for each.

use burn::tensor::{DType, Device, Tensor};
use qhat_core::Model;
use qhat_core::backend::floats;
use qhat_core::quality::{MetaPredictor, Spread};
use qhat_core::translators::Encoding;

use super::labels::{Label, Labelled};

/// Encodings are kept up to this size, and computed anew in each epoch beyond it.
const CACHE_BYTES: usize = 8 << 30;

/// Turns a label into the predictor's two targets.
#[derive(Clone, Copy)]
pub struct Targets {
    pub q: Spread,
    entropy: Spread,
}

impl Targets {
    pub fn of(examples: &[Labelled]) -> Self {
        let spread = |cost: fn(&Label) -> f32| {
            Spread::of(
                &examples
                    .iter()
                    .map(|example| cost(&example.label))
                    .collect::<Vec<_>>(),
            )
        };
        Self {
            q: spread(|label| label.log_perplexity),
            entropy: spread(|label| label.entropy),
        }
    }

    pub fn values(&self, label: Label) -> [f32; MetaPredictor::OUTPUTS] {
        [
            self.q.quality(label.log_perplexity),
            self.entropy.quality(label.entropy),
        ]
    }
}

pub struct Batches<'a> {
    model: &'a Model,
    targets: Targets,
    /// Each batch's examples, and their encoding in half precision.
    batches: Vec<(&'a [Labelled], Option<Encoding>)>,
    cached_bytes: usize,
}

impl<'a> Batches<'a> {
    pub fn new(examples: &'a [Labelled], size: usize, targets: Targets, model: &'a Model) -> Self {
        let batches = examples
            .chunks(size)
            .map(|examples| (examples, None))
            .collect();
        Self {
            model,
            targets,
            batches,
            cached_bytes: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.batches.len()
    }

    /// One batch's encoding, and its targets `[sentences, OUTPUTS]`.
    pub fn get(&mut self, index: usize, device: &Device) -> (Encoding, Tensor<2>) {
        let (examples, cached) = &mut self.batches[index];
        let encoding = cached.clone().unwrap_or_else(|| {
            let encoding = convert(encode(examples, self.model), |tensor| {
                tensor.to_device(&Device::flex()).cast(DType::F16)
            });
            self.cached_bytes += 2
                * (encoding.states.shape().num_elements()
                    + encoding.embeddings.shape().num_elements());
            *cached = (self.cached_bytes <= CACHE_BYTES).then(|| encoding.clone());
            encoding
        });
        let targets = examples
            .iter()
            .flat_map(|example| self.targets.values(example.label))
            .collect();
        let encoding = convert(encoding, |tensor| {
            Tensor::from_data(tensor.cast(DType::F32).into_data(), device)
        });
        (
            encoding,
            floats(targets, [examples.len(), MetaPredictor::OUTPUTS], device),
        )
    }
}

pub fn encode(examples: &[Labelled], model: &Model) -> Encoding {
    model.encoder.encode(
        &examples
            .iter()
            .map(|example| &*example.source)
            .collect::<Vec<_>>(),
    )
}

fn convert(encoding: Encoding, change: impl Fn(Tensor<2>) -> Tensor<2>) -> Encoding {
    let Encoding {
        lengths,
        embeddings,
        middle,
        states,
        summary,
    } = encoding;
    Encoding {
        lengths,
        embeddings: change(embeddings),
        middle: change(middle),
        states: change(states),
        summary: change(summary),
    }
}
