//! The checkpoints that qhat pins, and the predictors and dictionaries that it ships.

use super::HubFile;
use crate::quality::PredictorRecord;

/// A checkpoint on the Hugging Face hub, pinned to its very bytes.
pub(super) struct Pin {
    pub repo: &'static str,
    pub revision: &'static str,
    /// The size and SHA-256 of `config.json`.
    config: (u64, &'static str),
    /// The same of `model.safetensors`.
    pub weights: (u64, &'static str),
}

/// The default comes first.
pub(super) const PINS: [Pin; 2] = [
    Pin {
        repo: "google-t5/t5-small",
        revision: "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
        config: (
            1_206,
            "530e25060e3a8d5f7b0fcf53bfea9f3601165161f3b1914676e98d97cf07bcf1",
        ),
        weights: (
            242_043_056,
            "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc",
        ),
    },
    Pin {
        repo: "google-t5/t5-base",
        revision: "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
        config: (
            1_208,
            "46dd7cb62d29c81fb551e0ef1ea274c24a46ba441eeb948897706252933df033",
        ),
        weights: (
            891_646_390,
            "a90903540cc02cbeb7ff9f823f1a80eb778c7e22426a0e620b01c77a5ec8f5b4",
        ),
    },
];

impl Pin {
    /// Every pinned checkpoint has these languages, and this `spiece.model`.
    pub const TARGETS: [&str; 3] = ["de", "fr", "ro"];
    const PIECES: (u64, &str) = (
        791_656,
        "d60acb128cf7b7f2536e8f38a5b18a05535c9e14c7a355904270e15b0945ea86",
    );

    pub fn short_name(&self) -> &'static str {
        self.repo
            .split_once('/')
            .map_or(self.repo, |(_, name)| name)
    }

    pub fn files(&self) -> Vec<HubFile> {
        let files = [
            ("config.json", self.config),
            ("spiece.model", Self::PIECES),
            ("model.safetensors", self.weights),
        ];
        let file = |(name, (size, checksum)): (&str, (u64, &str))| HubFile {
            name: name.into(),
            size,
            checksum: checksum.into(),
        };
        files.map(file).into()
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
    predictor!("t5-base.en-de"),
];

/// The SHA-256 of each predictor that an earlier version shipped.
pub(super) const RETIRED_PREDICTORS: &[&str] = &[
    "0e5319727949c74362d38d9bfc9c858e9e8f50e3dd183549c9932839cb2729d1",
    "7586d351c7121755a4a62b5f4f0191cdb3d6297fd4043b7888a23b2be778aec8",
    "e6f694dd02db68b63cfbd4950c38b70e97a92fa41ef1c44095d4bf14fcb2930f",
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
