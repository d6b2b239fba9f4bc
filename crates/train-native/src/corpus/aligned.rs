//! Two files whose lines correspond. Blank lines at the end of one shift nothing, and pass.

use std::fmt::Display;
use std::iter;

use anyhow::{Error, Result, anyhow};

use super::file::Rereadable;

fn unequal(names: [impl Display; 2], counts: [usize; 2]) -> Error {
    let ([name, other], [count, others]) = (names, counts);
    anyhow!("{name} has {count} lines, but {other} has {others}")
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

pub fn sides(files: &[Rereadable; 2]) -> Result<impl Iterator<Item = Result<[String; 2]>>> {
    let mut lines = [files[0].lines()?, files[1].lines()?];
    let (mut counts, mut has_unpaired) = ([0; 2], false);
    let mut next = move || loop {
        let [source, reference] = lines.each_mut().map(|lines| lines.next().transpose());
        let (source, reference) = (source?, reference?);
        counts[0] += usize::from(source.is_some());
        counts[1] += usize::from(reference.is_some());
        match (source, reference) {
            (Some(source), Some(reference)) => return Ok(Some([source, reference])),
            (Some(line), None) | (None, Some(line)) => has_unpaired |= !is_blank(&line),
            (None, None) if has_unpaired => {
                let names = files.each_ref().map(|file| file.path.display());
                return Err(unequal(names, counts));
            }
            (None, None) => return Ok(None),
        }
    };
    Ok(iter::from_fn(move || next().transpose()))
}

/// Takes two files' names and lines.
pub fn check_aligned(
    (name, lines): (&str, &[String]),
    (other_name, others): (&str, &[String]),
) -> Result<()> {
    let mut unpaired = (lines.iter().skip(others.len())).chain(others.iter().skip(lines.len()));
    match unpaired.all(|line| is_blank(line)) {
        true => Ok(()),
        false => Err(unequal([name, other_name], [lines.len(), others.len()])),
    }
}
