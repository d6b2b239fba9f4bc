//! A whole bundle in memory, on its way to be written.

use std::collections::BTreeMap;

use burn::tensor::Device;

use super::catalogue::{RETIRED_PREDICTORS, shipped_predictor};
use super::files::MAX_FILE_BYTES;
use super::manifest::FORMAT_VERSION;
use super::{FileEntry, Loader, MANIFEST, Manifest, PredictorEntry, Stage};
use crate::quality::PredictorRecord;
use crate::{Error, Model, Result};

pub struct Bundle {
    pub manifest: Manifest,
    /// By name, all that the manifest lists.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// The whole model, for the language `to` or for the first.
    pub fn load(&self, to: Option<&str>, device: &Device) -> Result<Model> {
        let (loader, stages) = (
            Loader::new(self.manifest.clone(), to)?,
            [Stage::Encoder, Stage::Decoder],
        );
        loader.load(&stages, device, |file| Ok(self.file(file)?.to_vec()))
    }

    pub(super) fn file(&self, FileEntry { name, .. }: &FileEntry) -> Result<&[u8]> {
        let missing = || Error::MissingFile { file: name.clone() };
        Ok(self.files.get(name).ok_or_else(missing)?)
    }

    /// Gives the predictor's language this predictor, in place of any that it has.
    pub fn set_predictor(&mut self, record: PredictorRecord, tensors: &[u8]) -> Result<()> {
        let to = self.manifest.language(Some(&record.to))?.to_owned();
        record.check_fitted_to(&self.manifest.checkpoint.sha256, &to)?;
        let files = add_stream(&mut self.files, &format!("predictor-{to}"), tensors);
        self.manifest
            .targets
            .entry(to)
            .and_modify(|target| target.predictor = Some(PredictorEntry { record, files }));
        Ok(())
    }

    /// What to write over a bundle to give it the predictors that now ship in place of those that
    /// an earlier version did, or none if it needs nothing. A user's own thresholds are kept.
    pub fn newer_predictors(manifest: &Manifest) -> Result<Option<Self>> {
        let mut changes = Self {
            manifest: manifest.clone(),
            files: BTreeMap::new(),
        };
        for PredictorEntry { record, files } in
            manifest.targets.values().flat_map(|it| &it.predictor)
        {
            let is_retired = |file: &FileEntry| RETIRED_PREDICTORS.contains(&&*file.sha256);
            if record.calibration.is_none()
                && files.iter().any(is_retired)
                && let Some((record, tensors)) = shipped_predictor(&record.checkpoint, &record.to)
                && record.calibration.is_some()
            {
                changes.set_predictor(record, tensors)?;
            }
        }
        Ok(Some(changes).filter(|changes| !changes.files.is_empty()))
    }

    /// Every file with its name. The manifest is last, as a writer should have it.
    pub fn into_files(mut self) -> Vec<(String, Vec<u8>)> {
        // One that was read in an earlier format may have gained parts that it cannot state.
        self.manifest.format = FORMAT_VERSION;
        let mut files: Vec<_> = self
            .manifest
            .files()
            .filter_map(|file| self.files.remove_entry(&file.name))
            .collect();
        let manifest =
            serde_json::to_string_pretty(&self.manifest).expect("a manifest is plain data");
        files.push((MANIFEST.into(), (manifest + "\n").into_bytes()));
        files
    }
}

/// Cuts a stream into files of even size.
pub(super) fn add_stream(
    files: &mut BTreeMap<String, Vec<u8>>,
    name: &str,
    stream: &[u8],
) -> Vec<FileEntry> {
    let size = stream.len().div_ceil(stream.len().div_ceil(MAX_FILE_BYTES));
    let pieces = stream.chunks(size).enumerate();
    pieces
        .map(|(at, bytes)| add_file(files, &format!("{name}-{at}"), bytes))
        .collect()
}

/// A name holds part of the checksum, so a new bundle never overwrites a file that the old one
/// needs, and no HTTP cache can mix the two.
pub(super) fn add_file(
    files: &mut BTreeMap<String, Vec<u8>>,
    stem: &str,
    bytes: &[u8],
) -> FileEntry {
    let mut entry = FileEntry::describe(stem, bytes);
    entry.name = format!("{stem}.{}.bin", &entry.sha256[..8]);
    files.insert(entry.name.clone(), bytes.to_vec());
    entry
}
