//! The `&` before a menu item's access key: `Save &As...`, `E&xit`. It moves with its word.

use super::Pair;
use crate::chars::Chars;
use crate::language::Language;

/// In bytes.
const LONGEST_LABEL: usize = 80;

/// `prose` is a sentence with its literals blanked out.
pub fn pair(prose: &str, language: &Language) -> Option<Pair> {
    let (before, after) = prose.split_once('&')?;
    let head = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    let tail = &after[..after.run_length(char::is_alphabetic)];
    let word = format!("{head}{tail}");
    // "R&D" and "rock&roll" are no words without their sign.
    let is_word = match head {
        "" => tail.len() > 1 && (before.is_empty() || before.ends_with(' ')),
        _ => {
            !tail.is_empty()
                && word.len() > 2
                && word.has_small()
                && language.lexicon.is_ordinary(&word)
        }
    };
    let (sign, end) = (before.len(), before.len() + 1 + tail.len());
    (is_word && prose.len() <= LONGEST_LABEL && !after.contains('&'))
        .then(|| Pair::new(sign..sign + 1, end..end))
}
