//! The one file of a bundle that describes the others.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::files::{FileEntry, parse_json};
use crate::quality::PredictorRecord;
use crate::translators::Architecture;
use crate::{Error, Result};

pub const MANIFEST: &str = "manifest.json";
/// What is written. Every earlier version is still read.
pub(super) const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Manifest {
    pub format: u32,
    /// The source language.
    pub from: String,
    pub checkpoint: CheckpointIdentity,
    pub translator: Architecture,
    pub tokeniser: FileEntry,
    /// One stream of tensors, cut into files.
    pub encoder: Vec<FileEntry>,
    pub decoder: Vec<FileEntry>,
    /// By language.
    pub targets: BTreeMap<String, Target>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct CheckpointIdentity {
    /// The repository and revision on the hub, for a checkpoint that qhat knows.
    pub name: Option<String>,
    pub revision: Option<String>,
    /// Of its weights file.
    pub sha256: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Target {
    /// Put before each source, to tell the translator its task.
    pub prefix: String,
    pub predictor: Option<PredictorEntry>,
    /// Without one, the checks on negations, key words and typos are skipped.
    pub dictionary: Option<FileEntry>,
}

impl Target {
    /// The files that only this language needs.
    pub fn files(&self) -> impl Iterator<Item = &FileEntry> {
        let predictor = self.predictor.iter().flat_map(|predictor| &predictor.files);
        predictor.chain(&self.dictionary)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PredictorEntry {
    #[serde(flatten)]
    pub record: PredictorRecord,
    /// One stream of tensors, cut into files.
    pub files: Vec<FileEntry>,
}

impl Manifest {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = parse_json(MANIFEST, bytes)?;
        if !(1..=FORMAT_VERSION).contains(&format) {
            return Err(Error::UnsupportedVersion {
                newest: FORMAT_VERSION,
                actual: format,
            });
        }
        let manifest: Self = parse_json(MANIFEST, bytes)?;
        let mut names = BTreeSet::from([MANIFEST]);
        for file in manifest.files() {
            let repeated =
                || (!names.insert(&file.name)).then(|| format!("it lists {} twice", file.name));
            if let Some(fault) = file.fault().or_else(repeated) {
                return Err(Error::malformed(MANIFEST, fault));
            }
        }
        if manifest.encoder.is_empty() || manifest.decoder.is_empty() {
            return Err(Error::malformed(MANIFEST, "it lists no weights"));
        }
        if manifest.targets.is_empty() {
            return Err(Error::malformed(MANIFEST, "it lists no language"));
        }
        Ok(manifest)
    }

    /// Every file of the bundle but this one.
    pub fn files(&self) -> impl Iterator<Item = &FileEntry> {
        [&self.tokeniser]
            .into_iter()
            .chain(self.targets.values().flat_map(Target::files))
            .chain(&self.encoder)
            .chain(&self.decoder)
    }
}

/// The available language that a tag such as `de-AT` asks for, or the first when none is given.
pub(super) fn choose_language<'a>(
    wanted: Option<&str>,
    available: impl IntoIterator<Item = &'a str>,
) -> Result<&'a str> {
    let available: Vec<&str> = available.into_iter().collect();
    let primary = wanted.and_then(|tag| tag.split(['-', '_']).next());
    let fits =
        |language: &&str| primary.is_none_or(|primary| primary.eq_ignore_ascii_case(language));
    available
        .iter()
        .copied()
        .find(fits)
        .ok_or_else(|| Error::UnsupportedLanguage {
            wanted: wanted.unwrap_or_default().into(),
            available: available.join(", "),
        })
}
