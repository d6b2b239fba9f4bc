//! A terminal's colour codes, as bytes or as a program's source spells them.

use std::ops::Range;

use crate::chars::Chars;

const ESCAPES: [&str; 7] = [
    "\u{1B}", "\\033", "\\e", "\\x1b", "\\x1B", "\\u001b", "\\u001B",
];

/// The length of the code that opens `text`.
fn length(text: &str) -> Option<usize> {
    let escaped = ESCAPES
        .iter()
        .find_map(|escape| text.strip_prefix(escape))?;
    let body = escaped.strip_prefix('[')?;
    let rest = body[body.run_length(|c| c.is_ascii_digit() || ";?".contains(c))..]
        .strip_prefix(|c: char| c.is_ascii_alphabetic())?;
    Some(text.len() - rest.len())
}

/// The codes side by side from byte `at` of `text`.
pub fn run(text: &str, at: usize) -> Option<Range<usize>> {
    let mut end = at + length(&text[at..])?;
    while let Some(more) = length(&text[end..]) {
        end += more;
    }
    Some(at..end)
}

/// Whether the `codes` end by going back to plain text.
pub fn resets(codes: &str) -> bool {
    let last = codes.rsplit('[').next().unwrap_or_default();
    ["m", "0m", "00m", "22m", "39m", "49m"].contains(&last)
}
