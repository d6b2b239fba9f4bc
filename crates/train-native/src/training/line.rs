//! A source to learn from.

use std::path::PathBuf;

use anyhow::Result;
use qhat_core::Model;

use crate::corpus::{Corpus, CorpusArguments, Pair, read_lines};
use crate::progress::note;

#[derive(Clone)]
pub struct Line {
    pub source: String,
    /// Without one, the translator's own output takes its place.
    pub reference: Option<String>,
}

impl Line {
    /// One corpus for each file of `--src`, with references if they are given.
    pub fn read(files: &CorpusArguments, model: &Model) -> Result<Vec<Vec<Self>>> {
        if files.has_references() {
            let corpora = files.corpora([&model.from, &model.to])?;
            let lines = |corpus: &Corpus| corpus.pairs().map(|pair| Ok(pair?.into())).collect();
            return corpora.iter().map(lines).collect();
        }
        note("with no references, the predictor learns the translator's own confidence");
        let lines = |path: &PathBuf| {
            let sources = read_lines(path)?
                .into_iter()
                .filter(|line| !line.trim().is_empty());
            Ok(sources.map(Self::from).collect())
        };
        files.sources.iter().map(lines).collect()
    }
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
