//! Corpora as TSV, TMX and aligned lines. The first byte chooses which.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../crates/train-native/src"]
mod command_line {
    pub mod corpus;
    pub mod http;
    pub mod input;
    pub mod progress;
}

use std::fs;

use command_line::corpus::Corpus;
use command_line::{http, input, progress};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    let Some((kind, contents)) = bytes.split_first() else {
        return;
    };
    let extension = [".tsv", ".tmx", ".txt"][usize::from(kind % 3)];
    let file = tempfile::NamedTempFile::with_suffix(extension).unwrap();
    fs::write(&file, contents).unwrap();
    let references = (extension == ".txt").then_some(file.path());
    let pairs = Corpus::new(file.path(), references, ["en", "de"]).and_then(|corpus| corpus.read());
    for pair in pairs.into_iter().flatten() {
        for side in [pair.source, pair.reference] {
            assert!(!side.is_empty() && !side.contains(['\r', '\n']), "{side:?}");
        }
    }
});
