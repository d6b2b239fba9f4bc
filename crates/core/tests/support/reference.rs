//! A model against what transformers computed with the same checkpoint.

use qhat_core::Model;
use qhat_core::search::{Batch, Beam};
use qhat_core::text::Ending;
use qhat_core::translators::score;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub source: String,
    pub target: String,
    pub source_tokens: Vec<u32>,
    pub target_tokens: Vec<u32>,
    /// Of each target token, teacher-forced.
    pub log_probs: Vec<f32>,
    /// The start of greedy search's output.
    pub greedy: Vec<u32>,
}

pub fn cases(lines: &str) -> Vec<Case> {
    let parse = |line| serde_json::from_str(line).unwrap();
    lines.lines().map(parse).collect()
}

/// Runs the cases in one batch, and gives the largest error in a log-probability.
pub async fn largest_gap(model: &Model, cases: &[Case]) -> f32 {
    let (mut sources, mut targets) = (vec![], vec![]);
    for case in cases {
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
        sources.push(&case.source_tokens[..]);
        targets.push(&case.target_tokens[..]);
    }
    let encoding = model.encoder.encode(&sources);
    let scores = score(&**model.decoder().unwrap(), &encoding, &targets);
    let actual = scores.await.unwrap().concat();
    let expected = cases.iter().flat_map(|case| &case.log_probs);
    let gaps = actual
        .iter()
        .zip(expected)
        .map(|(a, b)| (a.log_prob - b).abs());
    gaps.max_by(f32::total_cmp).unwrap()
}

pub async fn assert_same_greedy_output(model: &Model, case: &Case) {
    let (source, end) = (&case.source_tokens, *case.target_tokens.last().unwrap());
    let mut batch = Batch::new(model.decoder().unwrap().clone());
    batch.add(
        &model.encoder.encode(&[source]),
        vec![((), Beam::new(source, 1, end))],
    );
    let (found, ending) = loop {
        if let Some((_, hypothesis, ending)) = batch.step().await.unwrap().pop() {
            break (hypothesis.tokens, ending);
        }
    };
    // transformers does not stop a translation that loops.
    let is_cut_short = ending == Ending::Loop && case.greedy.starts_with(&found);
    assert!(
        found.starts_with(&case.greedy) || is_cut_short,
        "{}: {found:?}",
        case.source
    );
}
