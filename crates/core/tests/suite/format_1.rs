//! A bundle of the tiny checkpoint as qhat 0.1 wrote it, with a predictor and less its dictionary.

use std::fs;

use burn::tensor::Device;
use qhat_core::Pipeline;
use qhat_core::bundle::{Bundle, MANIFEST, Manifest};
use qhat_core::pipeline::{Gate, Options};

use crate::support::{Files, assert_close, load};

fn files() -> Files {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
    let read = |name: &str| (name.into(), fs::read(format!("{folder}/{name}")).unwrap());
    let manifest = read(MANIFEST);
    let listed = Manifest::parse(&manifest.1).unwrap();
    let files = listed.files().map(|file| read(&file.name));
    files.chain([manifest]).collect()
}

/// The figures are those of qhat 0.1's `translate --gate warn --json`.
fn assert_results_are_kept(files: Files) {
    let mut pipeline = Pipeline::new(load(files, &Device::flex()).unwrap());
    let options = Options {
        gate: Gate::Warn,
        ..Options::default()
    };
    let result = pollster::block_on(pipeline.run("We sing. They drink tea.".into(), options));
    let sentences = result.unwrap().sentences;
    let figures = sentences.iter().flat_map(|it| [it.q_hat, it.log_prob]);
    assert_close(
        &figures.flatten().collect::<Vec<_>>(),
        &[0.595165, -22.20131, 0.56602, -19.82005],
        1e-3,
    );
}

#[test]
fn it_gives_the_results_that_it_gave() {
    assert_results_are_kept(files());
}

#[test]
fn written_again_it_is_format_2_with_the_same_results() {
    let mut files = files();
    let manifest = Manifest::parse(&files.pop().unwrap().1).unwrap();
    let files = files.into_iter().collect();
    let files = Bundle { manifest, files }.into_files();
    let manifest = Manifest::parse(&files[files.len() - 1].1).unwrap();
    assert_eq!(manifest.format, 2);
    assert_results_are_kept(files);
}
