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
    check_aligned(
        (&sources.display().to_string(), &left),
        (&references.display().to_string(), &right),
    )?;
    let pair = |(source, reference): (&String, &String)| Pair {
        source: source.trim().into(),
        reference: reference.trim().into(),
    };
    let pairs = left.iter().zip(&right).map(pair);
    Ok(pairs
        .filter(|pair| !pair.source.is_empty() && !pair.reference.is_empty())
        .collect())
}

/// Takes two files' names and lines. Blank lines at the end of one shift nothing, and pass.
pub fn check_aligned(
    (name, lines): (&str, &[String]),
    (other_name, others): (&str, &[String]),
) -> Result<()> {
    let mut unpaired = lines
        .iter()
        .skip(others.len())
        .chain(others.iter().skip(lines.len()));
    ensure!(
        unpaired.all(|line| line.trim().is_empty()),
        "{name} has {} lines, but {other_name} has {}",
        lines.len(),
        others.len()
    );
    Ok(())
}
