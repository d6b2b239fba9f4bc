//! Bullets, numbers and other signs that open a line.

use crate::chars::{Chars, is_blank};

const BULLETS: &str = "-*+•◦‣⁃▪▫●○■□►▶➢➤→✓✔☐☑–—·";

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
        || (label.is_some_and(is_counter) && !is_initial)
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
            _ => return line.len() - rest.len(),
        };
    }
}
