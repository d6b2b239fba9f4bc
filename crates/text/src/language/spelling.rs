//! The runs of three letters that a language's ordinary words have.

use super::Lexicon;

/// The letters from a to z, and one more for a word's edge and all else.
const LETTERS: usize = 27;

#[derive(Debug)]
pub struct Spelling(Vec<bool>);

fn trigrams(word: &str) -> impl Iterator<Item = usize> {
    let letter = |at: usize| match word.as_bytes().get(at).map(u8::to_ascii_lowercase) {
        Some(small @ b'a'..=b'z') => usize::from(small - b'a') + 1,
        _ => 0,
    };
    let trigram = move |at: usize| [at.wrapping_sub(1), at, at + 1].map(letter);
    (0..word.len()).map(move |at| trigram(at).iter().fold(0, |sum, next| sum * LETTERS + next))
}

impl Spelling {
    pub fn new(lexicon: Lexicon) -> Self {
        let mut is_seen = vec![false; LETTERS.pow(3)];
        let ordinary = lexicon
            .words()
            .filter(|word| word.starts_with(char::is_lowercase));
        ordinary
            .flat_map(trigrams)
            .for_each(|trigram| is_seen[trigram] = true);
        Self(is_seen)
    }

    pub fn unseen(&self, word: &str) -> usize {
        trigrams(word).filter(|&trigram| !self.0[trigram]).count()
    }
}
