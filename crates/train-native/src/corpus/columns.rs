//! Which two columns of a table hold the pairs.

use std::str::FromStr;

use qhat_core::text::{is_foreign, language_name};

use super::rows::Row;
use super::tags;

/// What a header may call the source's column, and the reference's.
const ROLES: [&[&str]; 2] = [
    &["source", "src", "original", "input"],
    &[
        "target",
        "tgt",
        "trg",
        "reference",
        "ref",
        "translation",
        "output",
    ],
];
/// Words of a heading that say nothing of its side.
const FILLERS: [&str; 6] = ["", "text", "sentence", "sentences", "segment", "string"];

/// The source's and the reference's, counted from 0.
#[derive(Clone, Copy, Debug)]
pub struct Columns(pub [usize; 2]);

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
        match text.split(',').map(index).collect::<Vec<_>>()[..] {
            [Some(source), Some(reference)] if source != reference => Ok(Self([source, reference])),
            _ => Err("give two different columns, counted from 1, as in 3,4"),
        }
    }
}

/// How well a heading such as `en-US`, `English (UK)` or `source_text` names a side.
fn fit(heading: &str, side: usize, language: &str) -> u8 {
    let heading = heading.to_lowercase();
    let words = heading.split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !FILLERS.contains(word)).collect();
    let ([first] | [first, _]) = words[..] else {
        return 0;
    };
    // The second word is a region or a script.
    if words.get(1).is_some_and(|second| second.len() > 4) {
        return 0;
    }
    let is_name = language_name(language).is_some_and(|name| name.eq_ignore_ascii_case(first));
    let is_role = ROLES[side].contains(&first) && words.len() == 1;
    match tags::fit(&words.join("-"), language) {
        0 => 2 * u8::from(is_name) + u8::from(is_role),
        fit => 1 + fit,
    }
}

/// The column that `header` names for each of the two sides.
pub fn named(header: &Row, languages: [&str; 2]) -> [Option<usize>; 2] {
    tags::best_two(header.cells.len(), |column, side| {
        fit(&header.cells[column], side, languages[side])
    })
}

/// The columns of `rows` that hold text, and no numbers, addresses or keys.
pub fn of_text(rows: &[Row], width: usize) -> Vec<usize> {
    let count = |column: usize, is_wanted: fn(&str) -> bool| {
        let cells = rows.iter().filter_map(|row| row.cells.get(column));
        cells.filter(|cell| is_wanted(cell.trim())).count()
    };
    let has_letters = |cell: &str| cell.contains(char::is_alphabetic);
    let has_words = |cell: &str| {
        let is_key = cell.chars().all(|c| c.is_ascii_graphic());
        !is_key && cell.contains(char::is_alphabetic)
    };
    let mut columns: Vec<usize> = (0..width).collect();
    // Each test is stricter, and is only needed while too many columns are left.
    for (is_text, share) in [(has_letters as fn(&str) -> bool, 2), (has_words, 4)] {
        if columns.len() > 2 {
            columns.retain(|&column| share * count(column, is_text) >= rows.len());
        }
    }
    columns
}

/// Puts the source's column first, where the words of `rows` show that it is the second.
pub fn in_order(rows: &[Row], [first, second]: [usize; 2], languages: [&str; 2]) -> [usize; 2] {
    const JUDGED: usize = 100;
    let misfits = |columns: &[usize; 2]| {
        let cells = |(&column, language)| {
            let cells = rows
                .iter()
                .take(JUDGED)
                .filter_map(move |row| row.cells.get(column));
            cells.filter(move |cell: &&String| is_foreign(cell, language))
        };
        columns.iter().zip(languages).flat_map(cells).count()
    };
    let (written, swapped) = ([first, second], [second, first]);
    match misfits(&written) > 2 * misfits(&swapped) + 1 {
        true => swapped,
        false => written,
    }
}
