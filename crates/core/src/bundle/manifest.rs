//! The one file of a bundle that describes the others.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::files::{FileEntry, parse_json};
use super::languages::choose_language;
use crate::quality::PredictorRecord;
use crate::translators::Architecture;
use crate::{Error, Result};

pub const MANIFEST: &str = "manifest.json";
/// What is written. Every earlier version is still read.
pub(super) const FORMAT_VERSION: u32 = 2;
/// Far longer than any instruction. Attention takes the square of a source's length.
const MAX_PREFIX_BYTES: usize = 1024;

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
    /// The repository and revision on the hub, for a checkpoint that is pinned or came from there.
    pub name: Option<String>,
    pub revision: Option<String>,
    /// Of its weights file.
    pub sha256: String,
}

impl CheckpointIdentity {
    pub fn set_origin(&mut self, repo: String, revision: String) {
        (self.name, self.revision) = (Some(repo), Some(revision));
    }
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
    pub fn with_prefix(prefix: String) -> Self {
        Self {
            prefix,
            predictor: None,
            dictionary: None,
        }
    }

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
        manifest.validate()?;
        Ok(manifest)
    }

    pub(super) fn validate(&self) -> Result<()> {
        let refuse = |cause: &str| Err(Error::malformed(MANIFEST, cause));
        let mut names = BTreeSet::from([MANIFEST]);
        for file in self.files() {
            let repeated =
                || (!names.insert(&file.name)).then(|| format!("it lists {} twice", file.name));
            if let Some(fault) = file.fault().or_else(repeated) {
                return refuse(&fault);
            }
        }
        if self.encoder.is_empty() || self.decoder.is_empty() {
            return refuse("it lists no weights");
        }
        if self.targets.is_empty() {
            return refuse("it lists no language");
        }
        if self
            .targets
            .values()
            .any(|target| target.prefix.len() > MAX_PREFIX_BYTES)
        {
            return refuse(&format!(
                "a prefix is over the limit of {MAX_PREFIX_BYTES} bytes"
            ));
        }
        Ok(())
    }

    /// The target language that fits a tag best, or the first when none is given.
    pub fn language(&self, wanted: Option<&str>) -> Result<&str> {
        choose_language(wanted, self.targets.keys().map(String::as_str))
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
