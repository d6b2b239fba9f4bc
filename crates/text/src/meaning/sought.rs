//! A word of the source, and whether a word of the translation is what it became.

use super::dictionary::{Dictionary, Entry};
use super::likeness::{are_cognate, holds, outline};
use super::wording::{Word, Wording};

/// A word seen 2 to the power of this times is at home in its language.
const NATIVE: u8 = 3;

/// From worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Missing,
    /// It stands in the translation as a foreign word.
    Copied,
    /// It lost its prefix, as "unlock" does in "sperren".
    Reversed,
    /// It gained one, as "possible" does in "unmöglich".
    Negated,
    Arrived,
}

/// What one word of the output would say of a source word.
pub struct Claim {
    pub fate: Fate,
    /// How many of the source word's counterparts are commoner.
    pub rank: usize,
    /// How much of the output's word it accounts for.
    pub letters: usize,
}

pub struct Sought<'a> {
    word: &'a Word<'a>,
    pub entry: Entry<'a>,
    outline: Vec<u8>,
    is_content: bool,
    is_name: bool,
    counterparts: Vec<&'a str>,
    /// The stem of what it reverses, and that stem's counterparts.
    opposite: Option<&'a str>,
    opposed: Vec<&'a str>,
    dictionary: &'a Dictionary,
}

impl<'a> Sought<'a> {
    pub fn new(word: &'a Word, source: &Wording, dictionary: &'a Dictionary) -> Self {
        let entry = dictionary.source(&word.stem).unwrap_or_default();
        let opposite = source.opposite(word);
        let opposed = opposite.and_then(|stem| dictionary.source(stem));
        let is_ordinary =
            || entry.frequency >= NATIVE || source.language.lexicon.is_ordinary(&word.text);
        Self {
            word,
            entry,
            outline: outline(&word.text),
            is_content: source.is_content(word),
            is_name: source.is_name(word) || (word.token.is_capitalised() && !is_ordinary()),
            counterparts: entry.counterparts().collect(),
            opposite,
            opposed: opposed.unwrap_or_default().counterparts().collect(),
            dictionary,
        }
    }

    /// `other` is a word of `output`, and `sounds` its outline.
    pub fn claim(&self, other: &Word, sounds: &[u8], output: &Wording) -> Option<Claim> {
        // A preposition's few letters are no part of a noun.
        let text = if self.is_content { &other.text } else { "" };
        let is_held = |stem: &&str| holds(text, &other.stem, stem, output.cues);
        let prefixes = output.cues.reversing_prefixes.iter();
        let mut bases = prefixes.filter_map(|prefix| text.strip_prefix(prefix));
        let is_copy = other.text == self.word.text;
        let is_usual = |base: &str| {
            self.counterparts
                .first()
                .is_some_and(|stem| stem.len() > 3 && base.starts_with(stem))
        };
        let (fate, rank, letters) = match self.counterparts.iter().position(is_held) {
            Some(rank)
                if bases.clone().next().is_some()
                    || !self.opposed.contains(&self.counterparts[rank]) =>
            {
                (Fate::Arrived, rank, self.counterparts[rank].len())
            }
            _ if !is_copy && bases.clone().any(|base| self.is_opposite(base)) => {
                (Fate::Arrived, 0, text.len())
            }
            _ if self.opposed.iter().any(is_held) => (Fate::Reversed, 0, 0),
            _ if is_copy && !self.is_name && !self.is_native(other, output) => (Fate::Copied, 0, 0),
            _ if other.stem == self.word.stem || are_cognate(&self.outline, sounds) => {
                (Fate::Arrived, 0, self.word.stem.len())
            }
            _ if bases.any(is_usual) => (Fate::Negated, usize::MAX, text.len()),
            _ => return None,
        };
        Some(Claim {
            fate,
            rank,
            letters,
        })
    }

    /// Whether `base` is what the word reverses, as "installer" is for "uninstall".
    fn is_opposite(&self, base: &str) -> bool {
        self.opposite.is_some_and(|opposite| {
            self.opposed.iter().any(|stem| base.starts_with(stem))
                || are_cognate(&outline(opposite), &outline(base))
        })
    }

    /// Whether the target's language has the copied word too.
    fn is_native(&self, copy: &Word, output: &Wording) -> bool {
        let entry = self.dictionary.target(&copy.stem);
        entry.is_some_and(|entry| entry.frequency >= NATIVE)
            || output.language.lexicon.knows(&copy.token.text)
            || output.cues.shared.has(&copy.text)
    }
}
