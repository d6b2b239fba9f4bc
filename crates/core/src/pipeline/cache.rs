//! What the model made of recent sources, so that editing a paragraph redoes only what changed.

use std::collections::HashMap;
use std::ops::Range;

use qhat_text::Ending;

use crate::quality::Forecast;
use crate::search::Hypothesis;
use crate::translators::TokenScore;

/// At least this many sources are remembered, and at most twice as many.
const GENERATION: usize = 1024;
/// Enough places to find the word that a token came from, past any signs.
const FOCUS: usize = 6;

#[derive(Default)]
pub(super) struct Known {
    pub forecast: Option<Forecast>,
    pub search: Option<Search>,
}

/// The latest search. Whole attention would take memory by the square of a sentence's length.
pub(super) struct Search {
    pub width: usize,
    ending: Ending,
    log_prob: f32,
    tokens: Vec<Token>,
}

struct Token {
    id: u32,
    log_prob: f32,
    entropy: f32,
    /// The places among the text's tokens that it attended to, most first.
    focus: [u16; FOCUS],
}

impl Search {
    /// `text` is where the source has its text.
    pub fn new(width: usize, found: &Hypothesis, ending: Ending, text: Range<usize>) -> Self {
        let token = |(&id, score): (&u32, &TokenScore)| {
            // Of equal weights, the later place is the one that readers choose.
            let mut places: Vec<usize> = text.clone().rev().collect();
            places
                .sort_by(|&left, &right| score.attention[right].total_cmp(&score.attention[left]));
            Token {
                id,
                log_prob: score.log_prob,
                entropy: score.entropy,
                focus: std::array::from_fn(|at| *places.get(at).unwrap_or(&text.end) as u16),
            }
        };
        Self {
            width,
            ending,
            log_prob: found.log_prob,
            tokens: found.tokens.iter().zip(&found.scores).map(token).collect(),
        }
    }

    /// Its attention has the order that it had in the likeliest places, and not the weights.
    pub fn found(&self, source_tokens: usize) -> (Hypothesis, Ending) {
        let score = |token: &Token| {
            let mut attention = vec![0.0; source_tokens];
            for (rank, &place) in token.focus.iter().enumerate() {
                attention[usize::from(place)] = (FOCUS - rank) as f32;
            }
            TokenScore {
                log_prob: token.log_prob,
                entropy: token.entropy,
                attention: attention.into(),
            }
        };
        let hypothesis = Hypothesis {
            tokens: self.tokens.iter().map(|token| token.id).collect(),
            scores: self.tokens.iter().map(score).collect(),
            log_prob: self.log_prob,
        };
        (hypothesis, self.ending)
    }
}

/// Forgets what has gone unused for a whole generation.
#[derive(Default)]
pub(super) struct Cache {
    young: HashMap<Vec<u32>, Known>,
    old: HashMap<Vec<u32>, Known>,
}

impl Cache {
    pub fn get(&mut self, source: &[u32]) -> Option<&mut Known> {
        if let Some((source, known)) = self.old.remove_entry(source) {
            self.insert(source, known);
        }
        self.young.get_mut(source)
    }

    pub fn insert(&mut self, source: Vec<u32>, known: Known) {
        if self.young.len() == GENERATION {
            self.old = std::mem::take(&mut self.young);
        }
        self.old.remove(&source);
        self.young.insert(source, known);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stays_bounded_and_keeps_what_is_in_use() {
        let mut cache = Cache::default();
        for token in 0..10 * GENERATION as u32 {
            cache.insert(vec![token], Known::default());
            assert!(cache.get(&[0]).is_some());
            assert!(cache.young.len() + cache.old.len() <= 2 * GENERATION);
        }
        assert!(cache.get(&[1]).is_none());
    }
}
