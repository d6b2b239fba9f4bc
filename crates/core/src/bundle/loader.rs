//! Builds a model from a bundle's files, in whatever order they arrive.

use std::collections::BTreeMap;
use std::sync::Arc;

use burn::tensor::Device;
use qhat_text::Dictionary;
use serde::Serialize;

use super::{FileEntry, MANIFEST, Manifest, PredictorEntry, Target, TensorReader};
use crate::quality::Predictor;
use crate::{Error, Model, Result, Tokeniser};

/// What a file is needed for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// q̂, and so everything else too.
    Encoder,
    Decoder,
}

pub struct Loader {
    manifest: Manifest,
    to: String,
    /// Checked files whose stage is not complete yet.
    received: BTreeMap<String, Vec<u8>>,
    /// Read as soon as it comes, while the weights are still on their way.
    tokeniser: Option<Arc<dyn Tokeniser>>,
    model: Option<Model>,
}

impl Loader {
    /// Loads for the language `to`, or for the bundle's first.
    pub fn new(manifest: Manifest, to: Option<&str>) -> Result<Self> {
        let to = manifest.language(to)?.to_owned();
        if let Some(PredictorEntry { record, .. }) = &manifest.targets[&to].predictor {
            record.check_fitted_to(&manifest.checkpoint.sha256, &to)?;
            record
                .validate()
                .map_err(|cause| Error::malformed(MANIFEST, cause))?;
        }
        Ok(Self {
            manifest,
            to,
            received: BTreeMap::new(),
            tokeniser: None,
            model: None,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn to(&self) -> &str {
        &self.to
    }

    /// The files of one stage.
    pub fn files(&self, stage: Stage) -> Vec<FileEntry> {
        let Manifest {
            tokeniser,
            encoder,
            decoder,
            ..
        } = &self.manifest;
        match stage {
            Stage::Encoder => [tokeniser]
                .into_iter()
                .chain(self.target().files())
                .chain(encoder)
                .cloned()
                .collect(),
            Stage::Decoder => decoder.clone(),
        }
    }

    /// The model, once the encoder's stage is complete. It decodes once both stages are.
    pub fn model(&self) -> Result<Model> {
        self.model.clone().ok_or(Error::NotLoaded("encoder"))
    }

    /// Adds each file of these stages as `read` gives it.
    pub fn load<E: From<Error>>(
        mut self,
        stages: &[Stage],
        device: &Device,
        read: impl Fn(&FileEntry) -> Result<Vec<u8>, E>,
    ) -> Result<Model, E> {
        for &stage in stages {
            for file in self.files(stage) {
                self.add(&file.name, read(&file)?, device)?;
            }
        }
        Ok(self.model()?)
    }

    /// Checks a file, and unpacks onto `device` any stage that it completes.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>, device: &Device) -> Result<()> {
        self.add_hashed(name, bytes, None, device)
    }

    /// [`Self::add`], for a caller that may have a faster way to the bytes' SHA-256.
    pub fn add_hashed(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        sha256: Option<Vec<u8>>,
        device: &Device,
    ) -> Result<()> {
        let entry = self.manifest.files().find(|file| file.name == name);
        let entry =
            entry.ok_or_else(|| Error::malformed(MANIFEST, format!("it does not list {name}")))?;
        if sha256.is_none_or(|sha256| hex::encode(sha256) != entry.sha256) {
            entry.verify(&bytes)?;
        }
        if name == self.manifest.tokeniser.name {
            self.tokeniser = Some(self.manifest.translator.load_tokeniser(name, &bytes)?);
        }
        self.received.insert(name.into(), bytes);

        if self.has_all(Stage::Encoder)
            && let Some(tokeniser) = self.tokeniser.take()
        {
            self.received.remove(&self.manifest.tokeniser.name);
            self.model = Some(self.load_encoder(tokeniser, device)?);
        }
        if self.has_all(Stage::Decoder)
            && let Some(model) = &mut self.model
        {
            let stream = join(&mut self.received, &self.manifest.decoder);
            let mut tensors = TensorReader::new("the decoder", &stream, device)?;
            model.decoder = Some(model.encoder.load_decoder(&mut tensors)?);
        }
        Ok(())
    }

    fn target(&self) -> &Target {
        &self.manifest.targets[&self.to]
    }

    fn has_all(&self, stage: Stage) -> bool {
        self.files(stage)
            .iter()
            .all(|file| self.received.contains_key(&file.name))
    }

    fn load_encoder(&mut self, tokeniser: Arc<dyn Tokeniser>, device: &Device) -> Result<Model> {
        let Self {
            manifest,
            received,
            to,
            ..
        } = self;
        let (translator, target) = (&manifest.translator, &manifest.targets[to]);
        let stream = join(received, &manifest.encoder);
        let encoder =
            translator.load_encoder(&mut TensorReader::new("the encoder", &stream, device)?)?;
        drop(stream);

        let load_dictionary = |file: &FileEntry| {
            Dictionary::new(join(received, std::slice::from_ref(file)))
                .map(Arc::new)
                .ok_or_else(|| Error::malformed(&file.name, "it is not a dictionary of version 1"))
        };
        let dictionary = target
            .dictionary
            .as_ref()
            .map(load_dictionary)
            .transpose()?;

        let load_predictor = |PredictorEntry { record, files }: &PredictorEntry| -> Result<_> {
            let stream = join(received, files);
            let mut tensors = TensorReader::new("the predictor", &stream, device)?;
            Predictor::load(record.clone(), encoder.widths(), &mut tensors).map(Arc::new)
        };
        Ok(Model {
            from: manifest.from.clone(),
            to: to.clone(),
            device: device.clone(),
            prefix: tokeniser.prefix_tokens(&target.prefix),
            tokeniser,
            predictor: target.predictor.as_ref().map(load_predictor).transpose()?,
            dictionary,
            encoder,
            decoder: None,
            end_token: translator.end_token(),
        })
    }
}

/// Takes these files out of `received`, as one stream.
fn join(received: &mut BTreeMap<String, Vec<u8>>, files: &[FileEntry]) -> Vec<u8> {
    let pieces: Vec<Vec<u8>> = files
        .iter()
        .filter_map(|file| received.remove(&file.name))
        .collect();
    <[Vec<u8>; 1]>::try_from(pieces).map_or_else(|pieces| pieces.concat(), |[only]| only)
}
