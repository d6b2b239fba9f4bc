//! Runs the model on a test set, and keeps what the report needs of each sentence.

use anyhow::Result;
use qhat_core::metrics::{Bleu, Chrf};
use qhat_core::pipeline::{Options, Sentence};
use qhat_core::quality::log_perplexity;
use qhat_core::{Model, Pipeline};
use rayon::prelude::*;

use crate::corpus::Pair;
use crate::training::Example;
use crate::{progress, stream};

pub struct Observation {
    pub sentence: Sentence,
    pub bleu: Bleu,
    pub chrf: Chrf,
    /// Of the reference; none for a pair too long to score in one piece.
    pub log_perplexity: Option<f32>,
}

pub fn observe(pairs: &[Pair], model: &Model, options: &Options) -> Result<Vec<Observation>> {
    let (mut results, bar) = (vec![], progress::items("translating", pairs.len()));
    let sources: Vec<_> = pairs.iter().map(|pair| Ok(pair.source.clone())).collect();
    stream::translate(
        Pipeline::new(model.clone()),
        sources.into_iter(),
        options,
        |result, _| {
            bar.inc(1);
            results.push(result);
            Ok(())
        },
    )?;
    bar.finish_and_clear();

    let bar = progress::items("scoring the references", pairs.len());
    let score = |pair: &Pair| {
        bar.inc(1);
        let scores = Example::new(pair, model)
            .map(|example| Example::score([&example], model))
            .transpose()?;
        Ok(scores.map(|scores| log_perplexity(&scores[0])))
    };
    let perplexities: Vec<Option<f32>> = pairs.par_iter().map(score).collect::<Result<_>>()?;

    let observations = pairs.iter().zip(results).zip(perplexities).filter_map(
        |((pair, mut result), log_perplexity)| {
            let (bleu, chrf) = (
                Bleu::of(&result.text, &[&pair.reference]),
                Chrf::of(&result.text, &[&pair.reference]),
            );
            Some(Observation {
                sentence: result.sentences.pop()?,
                bleu,
                chrf,
                log_perplexity,
            })
        },
    );
    Ok(observations.collect())
}
