//! Parallel text: line-aligned files, TSV and TMX, plain or gzipped. docs/corpora.md has the rules.

mod aligned;
mod arguments;
mod columns;
mod file;
mod rows;
mod tags;
mod tmx;
mod tsv;
pub mod wmt;

#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

pub use aligned::check_aligned;
pub use arguments::CorpusArguments;
use columns::Columns;
use file::{Kind, Rereadable};
pub use file::{lines, read_lines};
use tsv::Table;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub source: String,
    pub reference: String,
}

impl Pair {
    pub fn sources(pairs: &[Self]) -> Vec<String> {
        pairs.iter().map(|pair| pair.source.clone()).collect()
    }

    /// Puts each side on one line. There is no pair if either is blank.
    fn new(sides: [String; 2]) -> Option<Self> {
        let [source, reference] = sides.map(|side| {
            let lines = side.split(['\r', '\n']).map(str::trim);
            let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
            lines.join(" ")
        });
        (!source.is_empty() && !reference.is_empty()).then_some(Self { source, reference })
    }
}

/// Sources and references as they stand in a file.
type Sides<'a> = Box<dyn Iterator<Item = Result<[String; 2]>> + 'a>;

enum Part {
    Aligned([Rereadable; 2]),
    Tsv(Table),
    Tmx(PathBuf, [String; 2]),
}

impl Part {
    fn new(
        sources: &Path,
        references: Option<&Path>,
        languages: [&str; 2],
        columns: Option<Columns>,
    ) -> Result<Self> {
        Ok(match (references, Kind::of(sources)) {
            (Some(references), _) => {
                Self::Aligned([Rereadable::new(sources)?, Rereadable::new(references)?])
            }
            (None, Kind::Tsv) => Self::Tsv(Table::survey(sources, languages, columns)?),
            (None, Kind::Tmx) => Self::Tmx(sources.to_owned(), languages.map(str::to_owned)),
            (None, Kind::Lines) => bail!(
                "{} has no references: give --ref, or a .tsv or .tmx file with both languages",
                sources.display()
            ),
        })
    }

    fn sides(&self) -> Result<Sides<'_>> {
        Ok(match self {
            Self::Aligned(files) => Box::new(aligned::sides(files)?),
            Self::Tsv(table) => Box::new(table.sides()?),
            Self::Tmx(path, languages) => Box::new(tmx::sides(path, languages)?),
        })
    }

    fn path(&self) -> &Path {
        match self {
            Self::Aligned([sources, _]) => &sources.path,
            Self::Tsv(table) => &table.path,
            Self::Tmx(path, _) => path,
        }
    }
}

/// Files of pairs, to be read any number of times.
pub struct Corpus(Vec<Part>);

impl Corpus {
    /// Without `references`, `sources` is a TSV or TMX file that holds both `languages`.
    pub fn new(sources: &Path, references: Option<&Path>, languages: [&str; 2]) -> Result<Self> {
        Ok(Self(vec![Part::new(sources, references, languages, None)?]))
    }

    /// The pairs in order, in constant memory, without those that have a blank side.
    /// An error is the last item.
    pub fn pairs(&self) -> impl Iterator<Item = Result<Pair>> + '_ {
        let failure = |error| -> Sides { Box::new([Err(error)].into_iter()) };
        (self.0.iter())
            .flat_map(move |part| part.sides().unwrap_or_else(failure))
            .scan(false, |has_failed, sides| {
                (!std::mem::replace(has_failed, sides.is_err())).then_some(sides)
            })
            .filter_map(|sides| sides.map(Pair::new).transpose())
    }

    /// All of the pairs, of which there is at least one.
    pub fn read(&self) -> Result<Vec<Pair>> {
        let pairs: Vec<Pair> = self.pairs().collect::<Result<_>>()?;
        ensure!(!pairs.is_empty(), "{self} has no sentences");
        Ok(pairs)
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = self.0.iter().map(|part| part.path().to_string_lossy());
        formatter.write_str(&names.collect::<Vec<_>>().join(" + "))
    }
}
