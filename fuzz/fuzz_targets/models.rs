//! Checkpoints and bundles: their JSON, tokenisers, pickles, archives and tensor streams.
//!
//! An input is a few edits to one file of a sound model, so it needs no seeds. Checksums are made
//! to match, as a hostile bundle's would.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/core/tests/support/mod.rs"]
mod support;

use std::sync::LazyLock;

use burn::tensor::Device;
use fastrand::Rng;
use libfuzzer_sys::fuzz_target;
use qhat_core::Pipeline;
use qhat_core::bundle::{Bundle, Choices, FileEntry, MANIFEST, Precision};
use qhat_core::pipeline::{Gate, Options};
use qhat_core::translators::lstm::{LstmConfig, LstmTranslator};
use serde_json::json;
use support::Files;
use support::families::{CHECKPOINTS, import_with};

/// Where, how many bytes go, and what comes in their place.
type Edit = (u16, u8, Vec<u8>);

/// Numbers that lie on the edges of limits.
const NUMBERS: [&str; 12] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "33",
    "-1",
    "256",
    "32768",
    "1048576",
    "4294967296",
    "1e38",
];

static BUNDLES: LazyLock<Vec<Files>> = LazyLock::new(|| {
    let mut bundles = vec![support::bundle(Precision::COMPACT), lstm()];
    let precisions = [Precision::COMPACT, Precision::F32].into_iter().cycle();
    for (checkpoint, precision) in CHECKPOINTS.iter().zip(precisions) {
        let choices = Choices {
            precision,
            ..checkpoint.choices()
        };
        bundles.push(import_with(&checkpoint.files(), choices).unwrap());
    }
    bundles.into_iter().map(without_dictionaries).collect()
});

fn lstm() -> Bundle {
    let list = json!({ "subwords": true, "tokens": ["Go", "G", "o", "."] });
    let words = serde_json::from_value(json!({ "source": list, "target": list })).unwrap();
    let sizes = LstmConfig {
        source_vocabulary: 7,
        target_vocabulary: 7,
        embedding: 8,
        hidden: 8,
        ..LstmConfig::default()
    };
    let translator = LstmTranslator::random(&sizes, Rng::with_seed(1), Device::flex()).unwrap();
    Bundle::of_lstm(&translator, &words, ["en", "de"]).unwrap()
}

/// They are large, and the target `text` has them.
fn without_dictionaries(mut bundle: Bundle) -> Files {
    for target in bundle.manifest.targets.values_mut() {
        target.dictionary = None;
    }
    bundle.into_files()
}

fuzz_target!(|input: (bool, u8, u8, Vec<Edit>)| {
    let (is_checkpoint, model, file, edits) = input;
    let (model, file) = (usize::from(model), usize::from(file));
    let files = match is_checkpoint {
        true => imported(model, file, &edits),
        false => Some(edited_bundle(model, file, &edits)),
    };
    if let Some(Ok(model)) = files.map(|files| support::load(files, &Device::flex())) {
        model.target_tokens("Où ﬁnit 日本 ? \u{fffd}");
        let options = Options {
            gate: Gate::Warn,
            ..Options::default()
        };
        let _ = pollster::block_on(Pipeline::new(model).run("Go".into(), options));
    }
});

fn imported(model: usize, file: usize, edits: &[Edit]) -> Option<Files> {
    let checkpoint = &CHECKPOINTS[model % CHECKPOINTS.len()];
    let mut files = checkpoint.files();
    let file = file % files.len();
    edit(files.values_mut().nth(file)?, edits);
    let choices = Choices {
        precision: Precision::COMPACT,
        ..checkpoint.choices()
    };
    import_with(&files, choices).ok().map(without_dictionaries)
}

fn edited_bundle(model: usize, file: usize, edits: &[Edit]) -> Files {
    let mut files = BUNDLES[model % BUNDLES.len()].clone();
    let (file, last) = (file % files.len(), files.len() - 1);
    let (name, bytes) = &mut files[file];
    let before = FileEntry::describe(&*name, bytes).sha256;
    edit(bytes, edits);
    if name != MANIFEST {
        let after = FileEntry::describe(&*name, bytes).sha256;
        let manifest = &mut files[last].1;
        *manifest = String::from_utf8_lossy(manifest)
            .replace(&before, &after)
            .into();
    }
    files
}

fn edit(bytes: &mut Vec<u8>, edits: &[Edit]) {
    for (at, length, new) in edits {
        let (at, length) = (usize::from(*at), usize::from(*length));
        // A zip archive's index is at its end.
        let at = match at % 8 {
            0 => bytes.len().saturating_sub(at / 8),
            _ => at % (bytes.len() + 1),
        };
        let (range, new) = match length {
            ..64 => (at..at + length, &new[..]),
            64..160 => (at..at + new.len(), &new[..]),
            _ => (
                next_number(bytes, at),
                NUMBERS[length % NUMBERS.len()].as_bytes(),
            ),
        };
        bytes.splice(range.start..range.end.min(bytes.len()), new.iter().copied());
    }
}

fn next_number(bytes: &[u8], from: usize) -> std::ops::Range<usize> {
    let end_of_run = |at: usize, of_digits: bool| {
        let run = bytes[at..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit() == of_digits);
        at + run.count()
    };
    let start = end_of_run(from, false);
    start..end_of_run(start, true)
}
