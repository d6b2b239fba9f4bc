//! Line-aligned parallel text, plain or gzipped.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::read::MultiGzDecoder;

use crate::input;

pub struct Pair {
    pub source: String,
    pub reference: String,
}

pub fn read_lines(path: &Path) -> Result<Vec<String>> {
    let name = path.display().to_string();
    let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    let reader: Box<dyn Read> = if is_gzipped {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    input::lines(BufReader::new(reader), &name).collect()
}

/// Leaves out each pair that has a blank side.
pub fn read_pairs(sources: &Path, references: &Path) -> Result<Vec<Pair>> {
    let [left, right] = [read_lines(sources)?, read_lines(references)?];
    // Blank lines at the end of one file shift nothing.
    let mut unpaired = left
        .iter()
        .skip(right.len())
        .chain(right.iter().skip(left.len()));
    ensure!(
        unpaired.all(|line| line.trim().is_empty()),
        "{} has {} lines, but {} has {}",
        sources.display(),
        left.len(),
        references.display(),
        right.len()
    );
    let pair = |(source, reference): (&String, &String)| Pair {
        source: source.trim().into(),
        reference: reference.trim().into(),
    };
    let pairs = left.iter().zip(&right).map(pair);
    Ok(pairs
        .filter(|pair| !pair.source.is_empty() && !pair.reference.is_empty())
        .collect())
}
