//! Pairs in two columns of a tab-separated file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::columns::{self, Columns};
use super::rows::{self, Row};
use crate::progress::note;

/// How many rows show a table's layout.
const SURVEYED: usize = 1000;
/// A header may follow a title and a few remarks.
const HEADER_ROWS: usize = 5;
const ADVICE: &str = "name the source's and the reference's with --columns, as in --columns 1,2";

pub struct Table {
    pub path: PathBuf,
    is_quoted: bool,
    /// The header's line, or 0.
    header: usize,
    columns: Columns,
    /// More cells than this mean that a tab in the text has moved the columns.
    widest: usize,
}

/// The first rows that have two cells or more.
fn first_rows(path: &Path, is_quoted: bool) -> Result<Vec<Row>> {
    let name = path.display();
    let mut rows = Vec::new();
    for row in rows::read(path, is_quoted)?.take(SURVEYED) {
        rows.extend(Some(row?).filter(|row| row.width() > 0));
    }
    let (mut tabbed, others): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|row| row.cells.len() > 1);
    if let Some(first) = others.first() {
        ensure!(
            !tabbed.is_empty(),
            "{name} has no tabs between its columns; save it as tab-separated text"
        );
        let line = first.line;
        note(format!(
            "warning: lines of {name} that have no tab, such as line {line}, are left out"
        ));
    }
    tabbed.retain(|row| row.filled() > 1);
    Ok(tabbed)
}

/// The number of cells that most of `rows` have.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    widths
        .get(widths.len().saturating_sub(1) / 2)
        .map_or(2, |&width| width)
}

impl Table {
    pub fn survey(path: &Path, languages: [&str; 2], given: Option<Columns>) -> Result<Self> {
        let name = path.display();
        let is_quoted = rows::is_quoted(path)?;
        let rows = first_rows(path, is_quoted)?;
        let mut named = rows.iter().map(|row| (row, columns::named(row, languages)));
        let whole = (named.clone().take(HEADER_ROWS)).find(|(_, sides)| !sides.contains(&None));
        let header = whole.or(named.next().filter(|(_, sides)| *sides != [None; 2]));
        let width = usual_width(&rows).max(header.map_or(0, |(row, _)| row.width()));

        let columns = match (given, header) {
            (Some(Columns(given)), _) => {
                let last = given[0].max(given[1]) + 1;
                ensure!(
                    last <= width,
                    "{name} has {width} columns, so it has no column {last}"
                );
                given
            }
            (None, Some((_, [Some(source), Some(reference)]))) => [source, reference],
            (None, Some((row, [source, _]))) => bail!(
                "the header of {name}, at line {}, has no column for {}; {ADVICE}",
                row.line,
                languages[usize::from(source.is_some())]
            ),
            (None, None) => match columns::of_text(&rows, width)[..] {
                [first, second] => columns::in_order(&rows, [first, second], languages),
                _ => {
                    bail!("{name} has {width} columns, and no header says which to read; {ADVICE}")
                }
            },
        };
        Ok(Self {
            path: path.to_owned(),
            is_quoted,
            header: header.map_or(0, |(row, _)| row.line),
            columns: Columns(columns),
            widest: if given.is_some() { usize::MAX } else { width },
        })
    }

    pub fn sides(&self) -> Result<impl Iterator<Item = Result<[String; 2]>>> {
        let rows = rows::read(&self.path, self.is_quoted)?;
        let is_heading = |row: &Result<Row>| row.as_ref().is_ok_and(|row| row.line <= self.header);
        Ok(rows.skip_while(is_heading).map(|row| {
            let mut row = row?;
            ensure!(
                row.width() <= self.widest,
                "line {} of {} has {} columns, but others have {}; remove the tab from its text, or {ADVICE}",
                row.line,
                self.path.display(),
                row.width(),
                self.widest
            );
            let cell = |column| row.cells.get_mut(column).map_or_else(String::new, std::mem::take);
            Ok(self.columns.0.map(cell))
        }))
    }
}
