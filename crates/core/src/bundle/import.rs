//! A Hugging Face checkpoint to a bundle.

mod copier;
mod tasks;

use std::collections::BTreeMap;

use burn::tensor::Device;
use safetensors::SafeTensors;

use super::catalogue::{shipped_dictionary, shipped_predictor};
use super::contents::{add_file, add_stream};
use super::files::{parse_json, sha256};
use super::manifest::FORMAT_VERSION;
use super::{Bundle, CheckpointIdentity, HubCheckpoint, Manifest, Precision, TensorWriter};
use crate::translators::Architecture;
use crate::{Error, Result};
use copier::Copier;
use tasks::Tasks;

const CONFIG: &str = "config.json";
const PIECES: &str = "spiece.model";
const WEIGHTS: &str = "model.safetensors";

/// The files of a checkpoint that [`import`] reads.
pub const CHECKPOINT_FILES: [&str; 3] = [CONFIG, PIECES, WEIGHTS];

/// Converts the [`CHECKPOINT_FILES`], for the language `to` or else for all that they have.
pub fn import(
    checkpoint: &BTreeMap<String, Vec<u8>>,
    to: Option<&str>,
    precision: Precision,
) -> Result<Bundle> {
    let file = |name: &str| {
        checkpoint
            .get(name)
            .ok_or_else(|| Error::MissingFile { file: name.into() })
    };
    let (config, pieces, weights) = (file(CONFIG)?, file(PIECES)?, file(WEIGHTS)?);
    let (from, mut targets) = parse_json::<Tasks>(CONFIG, config)?.targets(to)?;
    let translator: Architecture = parse_json(CONFIG, config)?;

    // Loading the model through a copier stores just the tensors that each half asks for.
    let tensors =
        SafeTensors::deserialize(weights).map_err(|cause| Error::malformed(WEIGHTS, cause))?;
    let copier = || Copier {
        tensors: &tensors,
        writer: TensorWriter::new(precision),
        device: Device::flex(),
    };
    let (mut encoder, mut decoder) = (copier(), copier());
    translator
        .load_encoder(&mut encoder)?
        .load_decoder(&mut decoder)?;
    translator.load_tokeniser(PIECES, pieces)?;

    let sha256 = sha256(weights);
    let known = HubCheckpoint::with_weights(&sha256);
    let (name, revision) = known
        .map(|known| (known.repo.into(), known.revision.into()))
        .unzip();
    let predictors: Vec<_> = targets
        .keys()
        .filter_map(|to| shipped_predictor(&sha256, to))
        .collect();

    let mut files = BTreeMap::new();
    for (to, target) in &mut targets {
        let add = |bytes| add_file(&mut files, &format!("dictionary-{to}"), bytes);
        target.dictionary = shipped_dictionary(&from, to).map(add);
    }
    let manifest = Manifest {
        format: FORMAT_VERSION,
        from,
        checkpoint: CheckpointIdentity {
            name,
            revision,
            sha256,
        },
        translator,
        tokeniser: add_file(&mut files, "tokeniser", pieces),
        encoder: add_stream(&mut files, "encoder", &encoder.writer.finish()),
        decoder: add_stream(&mut files, "decoder", &decoder.writer.finish()),
        targets,
    };
    let mut bundle = Bundle { manifest, files };
    for (record, tensors) in predictors {
        bundle.set_predictor(record, tensors)?;
    }
    Ok(bundle)
}
