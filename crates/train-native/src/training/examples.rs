//! The pairs that a run learns from, as tokens.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use qhat_core::Model;

use super::Config;
use crate::corpus::Pair;
use crate::progress::note;

const MIN_PAIRS: usize = 10;

pub struct Example {
    pub source: Vec<u32>,
    pub target: Vec<u32>,
}

/// In random order, each source once, so that any part of them is a fair held-out set.
pub struct Examples(pub Vec<Example>);

impl Examples {
    pub fn select(
        corpora: Vec<Vec<Pair>>,
        excluded: &[String],
        model: &Model,
        config: &Config,
    ) -> Result<Self> {
        let mut rng = Rng::with_seed(config.seed);
        let mut seen: HashSet<Vec<u32>> = excluded
            .iter()
            .map(|source| model.source_tokens(source))
            .collect();
        let longest_source = model.source_tokens("").len() + Model::MAX_TOKENS;
        let read: usize = corpora.iter().map(Vec::len).sum();

        let mut examples = vec![];
        for mut pairs in corpora {
            rng.shuffle(&mut pairs);
            let usable = pairs
                .iter()
                .map(|pair| Example {
                    source: model.source_tokens(&pair.source),
                    target: model.target_tokens(&pair.reference),
                })
                .filter(|example| {
                    example.source.len() <= longest_source
                        && example.target.len() <= 2 * longest_source
                })
                .filter(|example| seen.insert(example.source.clone()));
            examples.extend(usable.take(config.pairs_per_file));
        }
        rng.shuffle(&mut examples);

        let kept = examples.len();
        ensure!(
            kept >= MIN_PAIRS,
            "the corpus has {kept} usable pairs, and training needs at least {MIN_PAIRS}"
        );
        note(format!(
            "using {kept} of {read} pairs; any others are repeated, excluded, too long or beyond pairs_per_file"
        ));
        Ok(Self(examples))
    }
}
