//! A trained translator to a bundle.

use std::collections::BTreeMap;

use burn::tensor::Device;

use super::catalogue::shipped_dictionary;
use super::contents::{add_file, add_stream};
use super::files::sha256;
use super::manifest::FORMAT_VERSION;
use super::{Bundle, CheckpointIdentity, FileEntry, Manifest, Precision, Target, TensorReader};
use crate::Result;
use crate::tokeniser::Words;
use crate::translators::Architecture;
use crate::translators::lstm::LstmTranslator;

impl Bundle {
    /// In floats, with no predictor.
    pub fn of_lstm(
        translator: &LstmTranslator,
        words: &Words,
        [from, to]: [&str; 2],
    ) -> Result<Self> {
        let [encoder, decoder] = translator.save(Precision::F32)?;
        let vocabulary = serde_json::to_vec(words).expect("a vocabulary is plain data");
        let mut files = BTreeMap::new();
        let add_dictionary = |bytes| add_file(&mut files, &format!("dictionary-{to}"), bytes);
        let target = Target {
            prefix: String::new(),
            predictor: None,
            dictionary: shipped_dictionary(from, to).map(add_dictionary),
        };
        let manifest = Manifest {
            format: FORMAT_VERSION,
            from: from.into(),
            checkpoint: CheckpointIdentity {
                name: None,
                revision: None,
                sha256: sha256(&[&encoder[..], &decoder].concat()),
            },
            translator: Architecture::Lstm(translator.config().clone()),
            tokeniser: add_file(&mut files, "tokeniser", &vocabulary),
            encoder: add_stream(&mut files, "encoder", &encoder),
            decoder: add_stream(&mut files, "decoder", &decoder),
            targets: [(to.into(), target)].into(),
        };
        Ok(Self { manifest, files })
    }

    /// Quantises a trained translator's floats. It stays the same checkpoint, so its predictor
    /// still fits. An imported translator keeps the precision that it was imported at.
    pub fn exported(mut self, precision: Precision) -> Result<Self> {
        let Architecture::Lstm(config) = &self.manifest.translator else {
            return Ok(self);
        };
        let (encoder, decoder) = (
            self.stream(&self.manifest.encoder)?,
            self.stream(&self.manifest.decoder)?,
        );
        let device = Device::flex();
        let translator = LstmTranslator::load(
            config,
            &mut TensorReader::new("the encoder", &encoder, &device)?,
            &mut TensorReader::new("the decoder", &decoder, &device)?,
        )?;
        if !translator.is_packed() {
            let [encoder, decoder] = translator.save(precision)?;
            self.manifest.encoder = add_stream(&mut self.files, "encoder", &encoder);
            self.manifest.decoder = add_stream(&mut self.files, "decoder", &decoder);
        }
        Ok(self)
    }

    fn stream(&self, entries: &[FileEntry]) -> Result<Vec<u8>> {
        let mut stream = vec![];
        for entry in entries {
            let bytes = self.file(entry)?;
            entry.verify(bytes)?;
            stream.extend(bytes);
        }
        Ok(stream)
    }
}
