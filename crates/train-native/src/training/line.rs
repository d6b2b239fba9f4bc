//! A source to learn from.

use std::path::PathBuf;

use anyhow::Result;
use fastrand::Rng;
use qhat_core::Model;

use super::Config;
use crate::corpus::{Corpus, CorpusArguments, Pair, lines};
use crate::progress::note;

/// Neighbouring lines share a topic and its names, so they stay together in runs up to this long.
const LONGEST_RUN: usize = 20;
/// A file is cut into at least this many runs.
const FEWEST_RUNS: usize = 100;
/// What is read of a file beyond `pairs_per_file`, since repeats are dropped later.
const SPARE_LINES: usize = 200_000;

#[derive(Clone)]
pub struct Line {
    pub source: String,
    /// Without one, the translator's own output takes its place.
    pub reference: Option<String>,
}

impl Line {
    /// One corpus for each file of `--src`, with references if they are given.
    pub fn read(files: &CorpusArguments, model: &Model, config: &Config) -> Result<Vec<Vec<Self>>> {
        if files.has_references() {
            let corpora = files.corpora([&model.from, &model.to])?;
            return corpora
                .iter()
                .map(|it| Self::of_corpus(it, config))
                .collect();
        }
        note("with no references, the predictor learns the translator's own confidence");
        let read = |path: &PathBuf| {
            let is_blank =
                |line: &Result<String>| line.as_ref().is_ok_and(|it| it.trim().is_empty());
            sample(lines(path)?.filter(|line| !is_blank(line)), config)
        };
        files.sources.iter().map(read).collect()
    }

    pub fn of_corpus(corpus: &Corpus, config: &Config) -> Result<Vec<Self>> {
        sample(corpus.pairs(), config)
    }

    /// What is held out together.
    pub fn runs(lines: &[Self]) -> std::slice::Chunks<'_, Self> {
        lines.chunks((lines.len() / FEWEST_RUNS).clamp(1, LONGEST_RUN))
    }
}

/// All of the lines, or a random choice of runs from a file that has far more than are used.
fn sample(
    lines: impl Iterator<Item = Result<impl Into<Line>>>,
    config: &Config,
) -> Result<Vec<Line>> {
    let most = (config.pairs_per_file + SPARE_LINES) / LONGEST_RUN;
    let (mut rng, mut lines) = (Rng::with_seed(config.seed), lines.fuse());
    let mut runs: Vec<Vec<Line>> = vec![];
    for seen in 0.. {
        let run = lines
            .by_ref()
            .take(LONGEST_RUN)
            .map(|line| line.map(Into::into));
        let run: Vec<Line> = run.collect::<Result<_>>()?;
        if run.is_empty() {
            break;
        } else if seen < most {
            runs.push(run);
        } else if let Some(replaced) = runs.get_mut(rng.usize(..=seen)) {
            *replaced = run;
        }
    }
    Ok(runs.into_iter().flatten().collect())
}

impl From<Pair> for Line {
    fn from(Pair { source, reference }: Pair) -> Self {
        let reference = Some(reference);
        Self { source, reference }
    }
}

impl From<String> for Line {
    fn from(source: String) -> Self {
        let reference = None;
        Self { source, reference }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_file_is_sampled_from_end_to_end_and_a_small_one_is_kept() {
        let config = Config {
            pairs_per_file: 20,
            ..Config::default()
        };
        let read = |count: usize| -> Vec<usize> {
            let lines = sample((0..count).map(|at| Ok(at.to_string())), &config).unwrap();
            lines.iter().map(|it| it.source.parse().unwrap()).collect()
        };
        assert_eq!(read(1001), Vec::from_iter(0..1001));
        let huge = read(1_000_000);
        let late = huge.iter().filter(|&&at| at >= 500_000).count();
        assert_eq!(huge.len(), SPARE_LINES + 20);
        assert!((95_000..105_000).contains(&late), "{late}");
    }
}
