//! t5-small in f32 against transformers 4.57, which made each line of `t5-small.jsonl`:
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
use qhat_core::backend::read;
use qhat_core::bundle::{Loader, MANIFEST, Manifest, Stage};
use qhat_core::search::{Batch, Beam};
use qhat_core::translators::score;
use serde::Deserialize;

use crate::support::pull_t5_small;

#[derive(Deserialize)]
struct Case {
    source: String,
    target: String,
    source_tokens: Vec<u32>,
    target_tokens: Vec<u32>,
    states: Vec<f32>,
    log_probs: Vec<f32>,
    greedy: Vec<u32>,
}

fn largest_gap(actual: impl Iterator<Item = f32>, expected: &[f32]) -> f32 {
    actual
        .zip(expected)
        .map(|(a, b)| (a - b).abs())
        .reduce(f32::max)
        .unwrap()
}

#[test]
fn t5_small_agrees_with_transformers() {
    let folder = pull_t5_small("f32");
    let file = |name: &str| fs::read(Path::new(&folder).join(name)).unwrap();
    let mut loader = Loader::new(Manifest::parse(&file(MANIFEST)).unwrap(), Some("de")).unwrap();
    for entry in [Stage::Encoder, Stage::Decoder]
        .map(|stage| loader.files(stage))
        .concat()
    {
        loader
            .add(&entry.name, file(&entry.name), &Device::flex())
            .unwrap();
    }
    let model = loader.model().unwrap();
    let decoder = model.decoder().unwrap();

    for line in include_str!("t5-small.jsonl").lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        assert_eq!(
            model.source_tokens(&case.source),
            case.source_tokens,
            "{}",
            case.source
        );
        assert_eq!(
            model.target_tokens(&case.target),
            case.target_tokens,
            "{}",
            case.target
        );

        let encoding = model.encoder.encode(&[&case.source_tokens]);
        let states = block_on(read(encoding.states.clone())).unwrap();
        let scores = block_on(score(&**decoder, &encoding, &[&case.target_tokens])).unwrap();
        let gaps = [
            largest_gap(states.into_iter().step_by(128), &case.states),
            largest_gap(
                scores[0].iter().map(|token| token.log_prob),
                &case.log_probs,
            ),
        ];
        println!(
            "{} tokens: states and log-probabilities are within {gaps:?}",
            case.source_tokens.len()
        );
        assert!(gaps.iter().all(|&gap| gap < 1e-3), "{}", case.source);

        let mut batch = Batch::new(decoder.clone());
        batch.add(&encoding, vec![((), Beam::new(&case.source_tokens, 1, 1))]);
        let found = std::iter::repeat_with(|| block_on(batch.step()).unwrap().pop())
            .flatten()
            .next();
        assert_eq!(found.unwrap().1.tokens, case.greedy, "{}", case.source);
    }
}
