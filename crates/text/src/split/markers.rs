//! Bullets, numbers and other signs that open a line.

use super::verbatim::is_link_definition;
use crate::chars::{Chars, is_blank};

const BULLETS: &str = "-*+•◦‣⁃▪▫●○■□►▶➢➤→✓✔☐☑–—·";

pub const COMMENT_SIGNS: [&str; 3] = ["//", "///", "#"];

/// Whether `label` numbers an item: "1", "2.3", "b" or "iv".
fn is_counter(label: &str) -> bool {
    let is_number = |part: &str| {
        (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_roman =
        |digits: &str| (1..=4).contains(&label.len()) && label.chars().all(|c| digits.contains(c));
    let is_letter = label.len() == 1 && label.starts_with(|c: char| c.is_ascii_alphabetic());
    label.split('.').all(is_number) || is_letter || is_roman("ivx") || is_roman("IVX")
}

fn is_marker(word: &str) -> bool {
    let is_initial = word.len() == 2 && word.starts_capital() && word.ends_with('.');
    let label = word
        .strip_suffix(')')
        .map(|word| word.trim_start_matches('('))
        .or(word.strip_suffix('.'));
    (word.chars().count() == 1 && BULLETS.contains(word))
        || word.bytes().all(|byte| byte == b'#')
        || matches!(word, "[x]" | "[X]" | "//" | "///")
        || (word.starts_with("[^") && word.ends_with("]:"))
        || (label.is_some_and(is_counter) && !is_initial)
}

/// What follows the name of a box that opens `text`: "::: warning", "!!! note" or "[!TIP]".
/// The ":::" that closes a box has no name.
fn after_box_name(text: &str) -> Option<&str> {
    if let Some(alert) = text.strip_prefix("[!") {
        return alert
            .trim_start_matches(|c: char| c.is_ascii_uppercase())
            .strip_prefix(']');
    }
    let name = text
        .strip_prefix(":::")
        .or(text.strip_prefix("!!! "))?
        .trim_start_matches([':', ' ']);
    (name.starts_small() || name.chars().all(is_blank))
        .then(|| name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-'))
}

/// The length of the quotation or comment signs that open a wrapped `line`.
pub fn continuation_length(line: &str) -> usize {
    let rest = line.trim_start_matches([' ', '\t', '>']);
    let mut uncommented = COMMENT_SIGNS
        .iter()
        .filter_map(|sign| rest.strip_prefix(sign)?.strip_prefix(' '));
    line.len() - uncommented.next().unwrap_or(rest).len()
}

/// The length of the bullets, numbers and heading or quotation signs that open `line`.
pub fn marker_length(line: &str) -> usize {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(is_blank);
        let word = rest.split_once(is_blank).map(|(word, _)| word);
        let quoted = rest.trim_start_matches('>');
        rest = match word {
            _ if quoted.len() < rest.len()
                && !quoted.starts_with(|c: char| c.is_ascii_digit() || c == '=') =>
            {
                quoted
            }
            _ if rest.starts_with("[ ] ") => &rest[4..],
            Some(word) if is_marker(word) => &rest[word.len()..],
            _ if is_link_definition(rest) => "",
            _ => match after_box_name(rest).filter(|title| !title.starts_with(|c| !is_blank(c))) {
                Some(title) => title,
                None => return line.len() - rest.len(),
            },
        };
    }
}
