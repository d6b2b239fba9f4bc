//! Runs the model on a test set, and keeps what the report needs of each sentence.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use qhat_core::metrics::{Bleu, Chrf};
use qhat_core::pipeline::{Format, Gate, Options, Sentence, Translation, Verdict};
use qhat_core::quality::{Spread, log_perplexity, log_variance};
use qhat_core::translators::TokenScore;
use qhat_core::{Model, check_range};
use rayon::prelude::*;
use serde::Serialize;

use super::gate::Seconds;
use crate::corpus::Pair;
use crate::training::Example;
use crate::{progress, stream};

#[derive(Args, Clone, Copy, serde::Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// The width of the search, from 1 (greedy) to 16
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub beam: usize,
    /// Passes with dropout over each translation, for a Bayesian translator's -V[P(Ŷ|X)]
    #[arg(long, value_name = "T", default_value_t = Self::PASSES)]
    pub passes: usize,
}

impl Search {
    pub const PASSES: usize = 20;
    pub const GREEDY: Self = Self {
        beam: 1,
        passes: Self::PASSES,
    };

    pub fn validate(&self) -> qhat_core::Result<()> {
        check_range("passes", self.passes, 2..=1000)?;
        self.options().validate()
    }

    pub(super) fn options(&self) -> Options {
        Options {
            gate: Gate::Warn,
            format: Format::Line,
            beam: self.beam,
            cache: false,
            ..Options::default()
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Observation {
    #[serde(flatten)]
    pub sentence: Sentence,
    pub reference: String,
    /// Whether default settings would have withheld it.
    pub withheld: bool,
    #[serde(skip)]
    pub bleu: Bleu,
    #[serde(skip)]
    pub chrf: Chrf,
    #[serde(rename = "chrf")]
    pub chrf_score: f64,
    /// None, like `q`, for a pair too long to score in one piece.
    #[serde(skip)]
    pub reference_scores: Option<Vec<TokenScore>>,
    pub q: Option<f32>,
    /// ln V[P(Ŷ|X)], for a Bayesian translator.
    pub log_variance: Option<f32>,
}

pub fn observe(
    pairs: &[Pair],
    model: &Model,
    search: Search,
) -> Result<(Vec<Observation>, Seconds)> {
    let (assessed, assessing) = run(
        pairs,
        model,
        "assessing",
        &Options {
            assess_only: true,
            ..search.options()
        },
    )?;
    let (translated, translating) = run(pairs, model, "translating", &search.options())?;
    // Any spread ranks the sentences alike.
    let q = (model.predictor.as_ref()).map_or(
        Spread {
            mu: 0.0,
            sigma: 1.0,
        },
        |it| it.record.q,
    );

    let mut observations = vec![];
    let results = assessed
        .iter()
        .zip(translated)
        .zip(reference_scores(pairs, model)?);
    for (Pair { reference, .. }, ((assessed, mut translated), scores)) in pairs.iter().zip(results)
    {
        let chrf = Chrf::of(&translated.text, &[reference]);
        observations.extend(translated.sentences.pop().map(|sentence| {
            Observation {
                sentence,
                reference: reference.clone(),
                withheld: assessed.verdict == Verdict::Poor,
                bleu: Bleu::of(&translated.text, &[reference]),
                chrf,
                chrf_score: chrf.score(),
                q: scores
                    .as_ref()
                    .map(|scores| q.quality(log_perplexity(scores))),
                reference_scores: scores,
                log_variance: None,
            }
        }));
    }

    let bar = progress::items("sampling dropout", observations.len());
    observations
        .par_iter_mut()
        .enumerate()
        .try_for_each(|(at, it)| {
            bar.inc(1);
            it.log_variance = pollster::block_on(log_variance(
                model,
                &it.sentence.decoded,
                search.passes,
                at as u64,
            ))?;
            anyhow::Ok(())
        })?;
    Ok((
        observations,
        Seconds {
            translating,
            assessing,
        },
    ))
}

/// How the translator sees each reference. None for a pair too long to score in one piece.
pub fn reference_scores(pairs: &[Pair], model: &Model) -> Result<Vec<Option<Vec<TokenScore>>>> {
    const BATCH: usize = 8;
    let bar = progress::items("scoring the references", pairs.len());
    let score = |pairs: &[Pair]| {
        bar.inc(pairs.len() as u64);
        let examples: Vec<_> = pairs.iter().map(|pair| Example::new(pair, model)).collect();
        let any = examples.iter().any(Option::is_some);
        let scores = any
            .then(|| Example::score(examples.iter().flatten(), model))
            .transpose()?;
        let mut scores = scores.into_iter().flatten();
        Ok(examples
            .iter()
            .map(|example| example.as_ref().and_then(|_| scores.next()))
            .collect())
    };
    Ok(pairs
        .par_chunks(BATCH)
        .map(score)
        .collect::<Result<Vec<Vec<_>>>>()?
        .concat())
}

/// Each source's result, and the seconds that they took.
pub(super) fn run(
    pairs: &[Pair],
    model: &Model,
    label: &str,
    options: &Options,
) -> Result<(Vec<Translation>, f64)> {
    let (mut results, bar, start) = (vec![], progress::items(label, pairs.len()), Instant::now());
    let sources = Pair::sources(pairs).into_iter().map(Ok);
    stream::translate(model, sources, options, |result, _| {
        bar.inc(1);
        results.push(result);
        Ok(())
    })?;
    Ok((results, start.elapsed().as_secs_f64()))
}
