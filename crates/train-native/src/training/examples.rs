//! The pairs that a run learns from, as tokens.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use qhat_core::Model;
use qhat_core::translators::{TokenScore, score};

use super::Config;
use crate::corpus::Pair;
use crate::progress::note;

const MIN_PAIRS: usize = 10;

pub struct Example {
    pub source: Vec<u32>,
    pub target: Vec<u32>,
}

impl Example {
    /// None for a pair that is longer than the pipeline would give the model in one piece.
    pub fn new(pair: &Pair, model: &Model) -> Option<Self> {
        let (source, target) = (
            model.source_tokens(&pair.source),
            model.target_tokens(&pair.reference),
        );
        let longest = model.source_tokens("").len() + Model::MAX_TOKENS;
        (source.len() <= longest && target.len() <= 2 * longest).then_some(Self { source, target })
    }

    /// How the translator sees each token of each target.
    pub fn score<'a>(
        batch: impl IntoIterator<Item = &'a Self>,
        model: &Model,
    ) -> Result<Vec<Vec<TokenScore>>> {
        let (sources, targets): (Vec<&[u32]>, Vec<&[u32]>) = batch
            .into_iter()
            .map(|example| (&*example.source, &*example.target))
            .unzip();
        let encoding = model.encoder.encode(&sources);
        Ok(pollster::block_on(score(
            &**model.decoder()?,
            &encoding,
            &targets,
        ))?)
    }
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
        let read: usize = corpora.iter().map(Vec::len).sum();

        let mut examples = vec![];
        for mut pairs in corpora {
            rng.shuffle(&mut pairs);
            let usable = pairs
                .iter()
                .filter_map(|pair| Example::new(pair, model))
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
