//! Words and short phrases to look for, as the files in `data/meaning` write them.

use super::wording::{Word, folded};

/// A word, which may be open at either end.
#[derive(Debug)]
struct Pattern {
    letters: String,
    open_start: bool,
    open_end: bool,
}

impl Pattern {
    fn new(written: &str) -> Self {
        Self {
            letters: folded(written.trim_matches('*')),
            open_start: written.starts_with('*'),
            open_end: written.ends_with('*'),
        }
    }

    fn matches(&self, word: &str) -> bool {
        match (self.open_start, self.open_end) {
            (false, false) => word == self.letters,
            (false, true) => word.starts_with(&self.letters),
            (true, false) => word.ends_with(&self.letters),
            (true, true) => word.contains(&self.letters),
        }
    }
}

/// A star stands for any letters, and an underscore joins the words of a phrase.
#[derive(Debug, Default)]
pub struct Patterns(Vec<Vec<Pattern>>);

impl<'a> FromIterator<&'a str> for Patterns {
    fn from_iter<I: IntoIterator<Item = &'a str>>(phrases: I) -> Self {
        let phrase = |written: &str| written.split('_').map(Pattern::new).collect();
        Self(phrases.into_iter().map(phrase).collect())
    }
}

impl Patterns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the folded `word` is one of them.
    pub fn has(&self, word: &str) -> bool {
        let mut phrases = self.0.iter();
        phrases.any(|phrase| matches!(&phrase[..], [only] if only.matches(word)))
    }

    /// The length of the first of them that opens `words`.
    pub fn opening(&self, words: &[Word]) -> Option<usize> {
        let opens = |phrase: &&Vec<Pattern>| {
            let mut pairs = phrase.iter().zip(words);
            phrase.len() <= words.len() && pairs.all(|(pattern, word)| pattern.matches(&word.text))
        };
        self.0.iter().find(opens).map(Vec::len)
    }

    /// Each stretch of `words` that is one of them.
    pub fn found<'w, 't>(&self, words: &'w [Word<'t>]) -> impl Iterator<Item = &'w [Word<'t>]> {
        (0..words.len()).filter_map(|at| Some(&words[at..at + self.opening(&words[at..])?]))
    }
}
