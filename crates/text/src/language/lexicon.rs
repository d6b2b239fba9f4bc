//! A language's common words, searched where they lie so that nothing is built at start-up.

use std::cmp::Ordering;

use crate::chars::Chars;

/// Words in their usual case, a line each, sorted by their lower case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lexicon(&'static str);

impl From<&'static str> for Lexicon {
    fn from(lines: &'static str) -> Self {
        Self(lines)
    }
}

fn folded(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase)
}

/// The one of the sorted `lines` that is wanted. `compare` says how that sorts against a line.
pub fn search_lines(lines: &str, compare: impl Fn(&str) -> Ordering) -> Option<&str> {
    let mut rest = lines;
    while !rest.is_empty() {
        let before = &rest.as_bytes()[..rest.len() / 2];
        let start = before
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |at| at + 1);
        let (line, after) = rest[start..].split_once('\n')?;
        let line = line.trim_end_matches('\r');
        match compare(line) {
            Ordering::Equal => return Some(line),
            Ordering::Less => rest = &rest[..start],
            Ordering::Greater => rest = after,
        }
    }
    None
}

impl Lexicon {
    /// Whether the list is long enough for a word's absence to mean something.
    pub fn is_thorough(&self) -> bool {
        self.0.len() > 100_000
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.0.lines()
    }

    /// How `word` is written in the middle of a sentence.
    pub fn usual(&self, word: &str) -> Option<&'static str> {
        search_lines(self.0, |line| folded(word).cmp(folded(line)))
    }

    pub fn knows(&self, word: &str) -> bool {
        self.usual(word).is_some()
    }

    /// Whether `word` is known, and is not a name or an acronym.
    pub fn is_ordinary(&self, word: &str) -> bool {
        self.usual(word).is_some_and(|usual| !usual.has_capital())
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Language;

    #[test]
    fn every_listed_word_is_found_in_any_case() {
        for lexicon in Language::all().iter().map(|language| language.lexicon) {
            for word in lexicon.words() {
                assert_eq!(lexicon.usual(&word.to_ascii_uppercase()), Some(word));
            }
            assert_eq!(lexicon.usual("zzzq"), None);
        }
    }
}
