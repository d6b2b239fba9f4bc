//! The checkpoints that qhat fetches by name, and the predictors and dictionaries that it ships.

use serde::Serialize;

use super::manifest::choose_language;
use super::{CHECKPOINT_FILES, FileEntry};
use crate::quality::PredictorRecord;
use crate::{Error, Result};

/// A checkpoint on the Hugging Face hub, pinned to its very bytes.
#[derive(Clone, Debug, Serialize)]
pub struct HubCheckpoint {
    pub repo: &'static str,
    pub revision: &'static str,
    /// Those of [`CHECKPOINT_FILES`], in that order.
    pub files: [FileEntry; 3],
    pub targets: &'static [&'static str],
}

impl HubCheckpoint {
    /// The default comes first.
    fn all() -> [Self; 1] {
        let file = |at: usize, size, sha256: &str| FileEntry {
            name: CHECKPOINT_FILES[at].into(),
            size,
            sha256: sha256.into(),
        };
        [Self {
            repo: "google-t5/t5-small",
            revision: "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
            files: [
                file(
                    0,
                    1_206,
                    "530e25060e3a8d5f7b0fcf53bfea9f3601165161f3b1914676e98d97cf07bcf1",
                ),
                file(
                    1,
                    791_656,
                    "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86",
                ),
                file(
                    2,
                    242_043_056,
                    "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc",
                ),
            ],
            targets: &["de", "fr", "ro"],
        }]
    }

    /// Finds a checkpoint by name, with or without its owner, or else the default. Refuses one
    /// that lacks the language `to`, before anything is downloaded.
    pub fn find(name: Option<&str>, to: Option<&str>) -> Result<Self> {
        let is_named =
            |known: &Self| name.is_none_or(|name| [known.repo, known.short_name()].contains(&name));
        let found = Self::all()
            .into_iter()
            .find(is_named)
            .ok_or_else(|| Error::UnknownModel {
                name: name.unwrap_or_default().into(),
                available: Self::all().map(|known| known.repo).join(", "),
            })?;
        choose_language(to, found.targets.iter().copied())?;
        Ok(found)
    }

    pub fn short_name(&self) -> &'static str {
        self.repo
            .split_once('/')
            .map_or(self.repo, |(_, name)| name)
    }

    pub(super) fn with_weights(sha256: &str) -> Option<Self> {
        Self::all()
            .into_iter()
            .find(|known| known.files[2].sha256 == sha256)
    }
}

/// A predictor's record and tensors, as `qhat train predictor` wrote them.
macro_rules! predictor {
    ($name:literal) => {
        (
            include_str!(concat!("../../predictors/", $name, ".json")),
            include_bytes!(concat!("../../predictors/", $name, ".bin")),
        )
    };
}

const PREDICTORS: &[(&str, &[u8])] = &[
    predictor!("t5-small.en-de"),
    predictor!("t5-small.en-fr"),
    predictor!("t5-small.en-ro"),
];

/// The predictor that ships for a checkpoint and a language.
pub(super) fn shipped_predictor(
    checkpoint: &str,
    to: &str,
) -> Option<(PredictorRecord, &'static [u8])> {
    let parse = |&(record, tensors)| {
        (
            serde_json::from_str::<PredictorRecord>(record).expect("a valid record"),
            tensors,
        )
    };
    PREDICTORS
        .iter()
        .map(parse)
        .find(|(record, _)| record.check_fitted_to(checkpoint, to).is_ok())
}

/// The dictionary that ships for a pair of languages. It suits any translator.
pub(super) fn shipped_dictionary(from: &str, to: &str) -> Option<&'static [u8]> {
    match (from, to) {
        ("en", "de") => Some(include_bytes!("../../../text/dictionaries/en-de.txt")),
        ("en", "fr") => Some(include_bytes!("../../../text/dictionaries/en-fr.txt")),
        ("en", "ro") => Some(include_bytes!("../../../text/dictionaries/en-ro.txt")),
        _ => None,
    }
}
