//! The rows of a tab-separated file.
//!
//! A corpus takes quotation marks as text, while a spreadsheet wraps cells in them. The whole
//! file decides which it is: one mark that no spreadsheet would write makes all of them text.

use std::iter;
use std::path::Path;

use anyhow::Result;
use qhat_core::text::MAX_INPUT_BYTES;

use super::file;

pub struct Row {
    /// Where it starts.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// The number of cells, without the blank ones at the end.
    pub fn width(&self) -> usize {
        let last = self.cells.iter().rposition(|cell| !cell.trim().is_empty());
        last.map_or(0, |last| last + 1)
    }

    /// The number of cells that are not blank.
    pub fn filled(&self) -> usize {
        self.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    }
}

/// Whether a spreadsheet wrote `cell`. It is `None` while the quotation is still open.
fn is_well_quoted(cell: &str) -> Option<bool> {
    let Some(rest) = cell.strip_prefix('"') else {
        return Some(!cell.contains('"'));
    };
    let rest = rest.replace("\"\"", "");
    rest.find('"').map(|at| at + 1 == rest.len())
}

fn unquoted(cell: &str) -> String {
    let inside = cell
        .strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'));
    inside.map_or_else(|| cell.to_owned(), |text| text.replace("\"\"", "\""))
}

/// The rows with their quotation marks. Under `joins`, an open quotation goes on in the next line.
fn written(path: &Path, joins: bool) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
    let mut lines = (1..).zip(file::lines(path)?);
    Ok(iter::from_fn(move || {
        let (line, text) = lines.next()?;
        Some(text.and_then(|mut text| {
            let is_odd = |text: &str| text.matches('"').count() % 2 == 1;
            let mut is_open = joins && is_odd(&text);
            while is_open
                && text.len() <= MAX_INPUT_BYTES
                && let Some((_, more)) = lines.next()
            {
                let more = more?;
                is_open = !is_odd(&more);
                text.extend(["\n", &more]);
            }
            let cells = text.split('\t').map(str::to_owned).collect();
            Ok(Row { line, cells })
        }))
    }))
}

/// Whether the file's quotation marks are a spreadsheet's.
pub fn is_quoted(path: &Path) -> Result<bool> {
    let (mut has_escape, mut has_bare_text) = (false, false);
    // Excel also wraps every cell that has a comma, and no other.
    let (mut has_wrapped, mut wraps_for_commas) = (false, true);
    for row in written(path, true)? {
        for cell in row?.cells {
            if is_well_quoted(&cell) != Some(true) {
                return Ok(false);
            }
            let is_wrapped = cell.starts_with('"');
            has_escape |= is_wrapped && unquoted(&cell).contains(['"', '\n']);
            has_bare_text |= !is_wrapped && cell.contains(char::is_alphabetic);
            has_wrapped |= is_wrapped;
            wraps_for_commas &= is_wrapped == cell.contains(',');
        }
    }
    Ok(has_wrapped && (has_escape || !has_bare_text || wraps_for_commas))
}

pub fn read(path: &Path, is_quoted: bool) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
    let unwrap = move |mut row: Row| {
        for cell in row.cells.iter_mut().filter(|_| is_quoted) {
            *cell = unquoted(cell);
        }
        row
    };
    Ok(written(path, is_quoted)?.map(move |row| row.map(unwrap)))
}
