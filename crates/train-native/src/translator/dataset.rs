//! A corpus as tokens, four bytes each, and its batches.

use anyhow::Result;
use fastrand::Rng;
use qhat_core::bundle::FileEntry;
use qhat_core::tokeniser::{WordCounts, Words};

use super::Config;
use crate::corpus::{Corpus, Pair};

/// Pairs are sorted by length within pools of this many batches.
const POOL: usize = 100;

/// Reads the corpus once.
pub fn learn_words(corpus: &Corpus, config: &Config) -> Result<Words> {
    let (mut sources, mut targets) = (WordCounts::default(), WordCounts::default());
    for pair in corpus.pairs() {
        let Pair { source, reference } = pair?;
        sources.add(&source);
        targets.add(&reference);
    }
    let learn = if config.subwords {
        WordCounts::into_subwords
    } else {
        WordCounts::into_words
    };
    Ok(Words {
        source: learn(sources, config.model.source_vocabulary),
        target: learn(targets, config.model.target_vocabulary),
    })
}

/// Sources and targets, each with its end token.
pub struct Batch<'a> {
    pub sources: Vec<&'a [u32]>,
    pub targets: Vec<&'a [u32]>,
}

impl Batch<'_> {
    pub fn target_tokens(&self) -> usize {
        self.targets.iter().map(|target| target.len()).sum()
    }
}

#[derive(Default)]
pub struct Dataset {
    tokens: Vec<u32>,
    /// Where each pair's source starts, where its target does, and where that ends.
    pairs: Vec<[usize; 3]>,
    pub too_long: usize,
}

impl Dataset {
    pub fn read(corpus: &Corpus, words: &Words, config: &Config) -> Result<Self> {
        let mut dataset = Self::default();
        for pair in corpus.pairs() {
            let Pair { source, reference } = pair?;
            dataset.push(
                [
                    words.source.encode(&source),
                    words.target.encode(&reference),
                ],
                config,
            );
        }
        Ok(dataset)
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// Takes out pairs that are evenly spread over the corpus.
    pub fn hold_out(&mut self, count: usize, config: &Config) -> Self {
        let (mut held_out, stride) = (Self::default(), self.len() / count.max(1));
        let mut places = 1..;
        let is_held_out = |_: &mut _| {
            places
                .next()
                .is_some_and(|place: usize| place.is_multiple_of(stride))
        };
        for [start, middle, end] in self.pairs.extract_if(.., is_held_out) {
            held_out.push(
                [start..middle - 1, middle..end - 1].map(|side| self.tokens[side].to_vec()),
                config,
            );
        }
        held_out
    }

    pub fn sha256(&self) -> String {
        FileEntry::describe("", bytemuck::cast_slice(&self.tokens)).sha256
    }

    /// One epoch: batches of pairs of like length, in random order.
    pub fn buckets(&self, size: usize, mut rng: Rng) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        rng.shuffle(&mut order);
        for pool in order.chunks_mut(POOL * size) {
            pool.sort_by_key(|&pair| {
                let [start, middle, end] = self.pairs[pair];
                (end - middle, middle - start)
            });
        }
        let mut batches: Vec<_> = order.chunks(size).map(<[usize]>::to_vec).collect();
        rng.shuffle(&mut batches);
        batches
    }

    pub fn batch(&self, pairs: &[usize]) -> Batch<'_> {
        let sides = |&pair: &usize| {
            let [start, middle, end] = self.pairs[pair];
            (&self.tokens[start..middle], &self.tokens[middle..end])
        };
        let (sources, targets) = pairs.iter().map(sides).unzip();
        Batch { sources, targets }
    }

    pub fn push(&mut self, sides: [Vec<u32>; 2], config: &Config) {
        if sides.iter().any(|side| side.len() > config.max_tokens) {
            self.too_long += 1;
            return;
        }
        let start = self.tokens.len();
        let [middle, end] = sides.map(|side| {
            self.tokens.extend(side.into_iter().chain([Words::END]));
            self.tokens.len()
        });
        self.pairs.push([start, middle, end]);
    }
}
