//! Chooses a vocabulary: the commonest words, or subwords by byte-pair merges (Sennrich et al., 2016).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::WordList;
use super::list::{SPECIALS, Stored};
use super::pieces::{GLUE, split};

/// Subwords are learned from this many of the commonest words.
const MERGED_WORDS: usize = 200_000;
/// Past this many types, those seen once so far are forgotten, which bounds the memory.
const MAX_TYPES: usize = 2_000_000;

/// How often each word and sign occurs on one side of a corpus.
#[derive(Default)]
pub struct WordCounts(HashMap<Box<str>, u64>);

impl WordCounts {
    pub fn add(&mut self, text: &str) {
        for marked in split(text).map(|piece| piece.marked()) {
            match self.0.get_mut(&*marked) {
                Some(count) => *count += 1,
                None => drop(self.0.insert(marked.into(), 1)),
            }
        }
        let mut rarest = 1;
        while self.0.len() > MAX_TYPES || (rarest > 1 && self.0.len() > MAX_TYPES / 2) {
            self.0.retain(|_, count| *count > rarest);
            rarest += 1;
        }
    }

    /// At most `size` tokens, the special ones among them.
    pub fn into_words(self, size: usize) -> WordList {
        let tokens = self
            .commonest(size - SPECIALS)
            .map(|(word, _)| word)
            .collect();
        Stored {
            subwords: false,
            tokens,
        }
        .into()
    }

    /// At most `size` tokens: single characters, and then the commonest merges.
    pub fn into_subwords(self, size: usize) -> WordList {
        let mut merges = Merges::default();
        let mut characters = Self::default();
        for (word, count) in self.commonest(MERGED_WORDS) {
            let symbols = symbols(&word);
            for symbol in &symbols {
                *characters.0.entry(symbol.as_str().into()).or_default() += count;
            }
            merges.add(symbols, count);
        }
        // Rare scripts must leave room for the merges.
        let alphabet = characters.commonest((size - SPECIALS).min(500.max(size / 4)));
        let mut tokens: Vec<String> = alphabet.map(|(symbol, _)| symbol).collect();
        tokens.extend(merges.take(size - SPECIALS - tokens.len()));
        Stored {
            subwords: true,
            tokens,
        }
        .into()
    }

    fn commonest(self, count: usize) -> impl Iterator<Item = (String, u64)> {
        let mut words: Vec<_> = self
            .0
            .into_iter()
            .map(|(word, count)| (Reverse(count), word))
            .collect();
        words.sort_unstable();
        words
            .into_iter()
            .take(count)
            .map(|(Reverse(count), word)| (word.into(), count))
    }
}

/// A word's characters, each glued to the one before. A sign is one symbol already.
fn symbols(marked: &str) -> Vec<String> {
    if !marked.starts_with(char::is_alphanumeric) {
        return vec![marked.into()];
    }
    let glue = |at| if at == 0 { "" } else { GLUE };
    let characters = marked.char_indices().take(WordList::LONGEST);
    characters
        .map(|(at, character)| format!("{}{character}", glue(at)))
        .collect()
}

/// Gives the joined form of the commonest pair of neighbours, again and again.
#[derive(Default)]
struct Merges {
    words: Vec<(Vec<String>, u64)>,
    /// By joined form: its count, and the words that have had it.
    pairs: HashMap<String, (u64, Vec<usize>)>,
    /// Holds counts that are out of date too.
    queue: BinaryHeap<(u64, Reverse<String>)>,
}

impl Merges {
    fn add(&mut self, symbols: Vec<String>, count: u64) {
        self.words.push((symbols, count));
        self.tally(self.words.len() - 1, 1);
    }

    /// Adds a word's pairs to the counts, or with a negative sign takes them away.
    fn tally(&mut self, word: usize, sign: i64) {
        let (symbols, count) = &self.words[word];
        for pair in symbols.windows(2) {
            let (total, words) = self.pairs.entry(joined(pair)).or_default();
            *total = total.saturating_add_signed(sign * *count as i64);
            if sign > 0 {
                words.push(word);
                self.queue.push((*total, Reverse(joined(pair))));
            }
        }
    }
}

impl Iterator for Merges {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let (best, words) = loop {
            let (queued, Reverse(pair)) = self.queue.pop()?;
            match self.pairs.get_mut(&pair) {
                Some((total, words)) if *total == queued => break (pair, std::mem::take(words)),
                Some(&mut (total, _)) if (1..queued).contains(&total) => {
                    self.queue.push((total, Reverse(pair)))
                }
                _ => {}
            }
        };
        for word in words {
            let place = |merges: &Self| {
                merges.words[word]
                    .0
                    .windows(2)
                    .position(|pair| joined(pair) == best)
            };
            while let Some(at) = place(self) {
                self.tally(word, -1);
                self.words[word].0.splice(at..at + 2, [best.clone()]);
                self.tally(word, 1);
            }
        }
        Some(best)
    }
}

fn joined(pair: &[String]) -> String {
    [&pair[0], &pair[1][GLUE.len()..]].concat()
}
