//! What text handling needs to know about a translator and a request.

use std::collections::BTreeMap;

use crate::Dictionary;
use crate::language::Language;

/// A translator's tokeniser, as far as text handling needs it.
pub trait Vocabulary {
    /// The number of tokens in `text` as a source.
    fn count(&self, text: &str) -> usize;
    /// Whether the source's side reads `text`, which has single inner spaces, without loss.
    fn round_trips(&self, text: &str) -> bool;
    /// Whether the target's side can write `text`. By default the sides are the same.
    fn writes(&self, text: &str) -> bool {
        self.round_trips(text)
    }
}

/// The translator and the caller's wishes.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// The source's language code.
    pub source: &'a str,
    /// The target's language code.
    pub target: &'a str,
    pub vocabulary: &'a dyn Vocabulary,
    /// The most tokens that the model reads at once.
    pub max_tokens: usize,
    /// Fixed translations. A term that maps to itself is kept.
    pub terms: &'a BTreeMap<String, String>,
    /// Without one, the checks on single words are skipped.
    pub dictionary: Option<&'a Dictionary>,
}

impl Setup<'_> {
    /// The source's and the target's.
    pub(crate) fn languages(&self) -> [&'static Language; 2] {
        [self.source, self.target].map(Language::of)
    }
}
