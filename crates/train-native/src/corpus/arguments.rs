//! The flags that name a corpus.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::columns::Columns;
use super::file::Kind;
use super::{Corpus, Part};

#[derive(Args)]
pub struct CorpusArguments {
    /// Source sentences, one a line, or pairs in a .tsv or .tmx file; each plain or .gz
    #[arg(long = "src", value_name = "FILE", required = true, num_args = 1..)]
    pub sources: Vec<PathBuf>,
    /// Their reference translations, in the same order; none for a .tsv or .tmx file
    #[arg(long = "ref", value_name = "FILE", num_args = 1..)]
    pub references: Vec<PathBuf>,
    /// The source's and the reference's column in a .tsv file, counted from 1 [default: found by header or content]
    #[arg(long, value_name = "N,N")]
    columns: Option<Columns>,
}

impl CorpusArguments {
    /// False when only source sentences are given.
    pub fn has_references(&self) -> bool {
        !self.references.is_empty() || self.one_sided() < self.sources.len()
    }

    fn one_sided(&self) -> usize {
        let kinds = self.sources.iter().map(|path| Kind::of(path));
        kinds.filter(|&kind| kind == Kind::Lines).count()
    }

    fn parts(&self, languages: [&str; 2]) -> Result<Vec<Part>> {
        let is_all_aligned = self.references.len() == self.sources.len();
        ensure!(
            is_all_aligned || self.references.len() == self.one_sided() || !self.has_references(),
            "--src has {} files, but --ref has {}; only .tsv and .tmx files need none",
            self.sources.len(),
            self.references.len()
        );
        let mut references = self.references.iter().map(PathBuf::as_path);
        let part = |sources: &PathBuf| {
            let is_aligned = is_all_aligned || Kind::of(sources) == Kind::Lines;
            let references = is_aligned.then(|| references.next()).flatten();
            Part::new(sources, references, languages, self.columns)
        };
        self.sources.iter().map(part).collect()
    }

    /// One for each file of `--src`. `languages` are the source's and the target's codes.
    pub fn corpora(&self, languages: [&str; 2]) -> Result<Vec<Corpus>> {
        let parts = self.parts(languages)?.into_iter();
        Ok(parts.map(|part| Corpus(vec![part])).collect())
    }

    /// All the files, one after another.
    pub fn corpus(&self, languages: [&str; 2]) -> Result<Corpus> {
        self.parts(languages).map(Corpus)
    }
}
