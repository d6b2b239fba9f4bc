//! Real checkpoints in f32 against transformers 4.57, which made each line of their `.jsonl`:
//!
//! ```python
//! source_tokens = tokenizer("translate English to German: " + source).input_ids
//! target_tokens = tokenizer(target).input_ids
//! output = model(torch.tensor([source_tokens]), labels=torch.tensor([target_tokens]))
//! states = output.encoder_last_hidden_state[0, :, ::128].flatten()
//! log_probs = output.logits[0].log_softmax(-1)[range(len(target_tokens)), target_tokens]
//! greedy = model.generate(torch.tensor([source_tokens]), max_new_tokens=200, num_beams=1)[0, 1:]
//! ```

use std::fs;
use std::path::Path;

use burn::tensor::Device;
use pollster::block_on;
use qhat_core::Model;
use qhat_core::backend::{Rankings, read};
use qhat_core::bundle::{FileEntry, Loader, MANIFEST, Manifest, Stage};
use qhat_core::translators::teacher_force;
use serde::Deserialize;

use crate::expected::{assert_same_greedy_output, cases, largest_gap};
use crate::support::{MODEL, pull};

#[derive(Deserialize)]
struct Encoded {
    source_tokens: Vec<u32>,
    states: Vec<f32>,
}

#[test]
fn t5_small_agrees_with_transformers() {
    check("t5-small", include_str!("t5-small.jsonl"));
}

#[test]
#[ignore = "downloads 890 MB"]
fn t5_base_agrees_with_transformers() {
    check("t5-base", include_str!("t5-base.jsonl"));
}

#[test]
#[ignore = "downloads 310 MB"]
fn flan_t5_small_agrees_with_transformers() {
    check("google/flan-t5-small", include_str!("flan-t5-small.jsonl"));
}

#[test]
fn search_ranks_tokens_as_the_whole_output_layer_would() {
    let (model, cases) = (load(&MODEL), cases(include_str!("t5-small.jsonl")));
    let decoder = model.decoder().unwrap();
    let mut largest_gap = 0f32;
    for case in cases {
        let encoding = model.encoder.encode(&[&case.source_tokens]);
        let step = teacher_force(&**decoder, &encoding, &[&case.target_tokens]);
        let exact = Rankings::new(decoder.logits(step.output.clone()), 1);
        let [exact, screened] = [exact, decoder.rank(step.output, 1)]
            .map(|rankings| block_on(rankings.read(step.attention.clone())).unwrap());
        for (exact, screened) in exact.iter().zip(screened) {
            assert_eq!(exact.best[0].0, screened.best[0].0);
            assert!((exact.entropy - screened.entropy).abs() < 0.3);
            largest_gap = largest_gap.max((exact.best[0].1 - screened.best[0].1).abs());
        }
    }
    // With no gap at all, the bundle would have no screen.
    assert!(largest_gap > 0.0 && largest_gap < 0.15, "{largest_gap}");
}

fn load(folder: &str) -> Model {
    let file = |name: &str| fs::read(Path::new(folder).join(name)).unwrap();
    let loader = Loader::new(Manifest::parse(&file(MANIFEST)).unwrap(), Some("de")).unwrap();
    let read = |entry: &FileEntry| anyhow::Ok(file(&entry.name));
    let stages = [Stage::Encoder, Stage::Decoder];
    loader.load(&stages, &Device::flex(), read).unwrap()
}

fn check(name: &str, lines: &str) {
    let model = load(&pull(name, "f32"));

    let mut states_gap = 0f32;
    for line in lines.lines() {
        let case: Encoded = serde_json::from_str(line).unwrap();
        let states = block_on(read(model.encoder.encode(&[&case.source_tokens]).states));
        for (actual, expected) in states.unwrap().iter().step_by(128).zip(case.states) {
            states_gap = states_gap.max((actual - expected).abs());
        }
    }
    let cases = cases(lines);
    let gaps = [states_gap, block_on(largest_gap(&model, &cases))];
    println!("{name}: states and log-probabilities are within {gaps:?}");
    assert!(gaps.iter().all(|&gap| gap < 1e-3));
    for case in &cases {
        block_on(assert_same_greedy_output(&model, case));
    }
}
