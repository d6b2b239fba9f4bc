//! What the model made of recent sources, so that editing a paragraph redoes only what changed.

use std::collections::HashMap;

use qhat_text::Ending;

use crate::quality::Forecast;
use crate::search::Hypothesis;

/// At least this many sources are remembered, and at most twice as many.
const GENERATION: usize = 1024;

#[derive(Default)]
pub(super) struct Known {
    pub forecast: Option<Forecast>,
    /// The latest search: its width and what it found.
    pub search: Option<(usize, Hypothesis, Ending)>,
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
