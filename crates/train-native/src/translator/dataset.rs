//! A corpus as tokens, four bytes each, and its batches.

use anyhow::Result;
use fastrand::Rng;
use qhat_core::tokeniser::{WordCounts, Words};
use sha2::{Digest, Sha256};

use super::Config;
use crate::corpus::{Corpus, Pair};

/// Pairs are sorted by length within pools of this many batches.
const POOL: usize = 100;
/// Tokens are kept in blocks of this many, since growing one vector would hold them twice.
const BLOCK: usize = 1 << 20;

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
    blocks: Vec<Vec<u32>>,
    /// Each pair's block, where its source starts, where its target does, and where that ends.
    pairs: Vec<[u32; 4]>,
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
        for pair in self.pairs.extract_if(.., is_held_out) {
            let without_end = |side: &[u32]| side[..side.len() - 1].to_vec();
            held_out.push(sides(&self.blocks, pair).map(without_end), config);
        }
        held_out
    }

    pub fn sha256(&self) -> String {
        let mut hasher = Sha256::new();
        (self.blocks.iter()).for_each(|block| hasher.update(bytemuck::cast_slice::<_, u8>(block)));
        hex::encode(hasher.finalize())
    }

    /// One epoch: batches of pairs of like length, in random order.
    pub fn buckets(&self, size: usize, mut rng: Rng) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        rng.shuffle(&mut order);
        for pool in order.chunks_mut(POOL * size) {
            pool.sort_by_key(|&pair| {
                let [_, start, middle, end] = self.pairs[pair];
                (end - middle, middle - start)
            });
        }
        let mut batches: Vec<_> = order.chunks(size).map(<[usize]>::to_vec).collect();
        rng.shuffle(&mut batches);
        batches
    }

    pub fn batch(&self, pairs: &[usize]) -> Batch<'_> {
        let (sources, targets) = (pairs.iter())
            .map::<(_, _), _>(|&pair| sides(&self.blocks, self.pairs[pair]).into())
            .unzip();
        Batch { sources, targets }
    }

    pub fn push(&mut self, sides: [Vec<u32>; 2], config: &Config) {
        if sides.iter().any(|side| side.len() > config.max_tokens) {
            self.too_long += 1;
            return;
        }
        let length = sides[0].len() + sides[1].len() + 2;
        if self
            .blocks
            .last()
            .is_none_or(|it| it.len() + length > BLOCK)
        {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        let last = self.blocks.len() - 1;
        let block = &mut self.blocks[last];
        let start = block.len();
        let [middle, end] = sides.map(|side| {
            block.extend(side.into_iter().chain([Words::END]));
            block.len()
        });
        self.pairs
            .push([last, start, middle, end].map(|it| it as u32));
    }
}

fn sides(blocks: &[Vec<u32>], pair: [u32; 4]) -> [&[u32]; 2] {
    let [block, start, middle, end] = pair.map(|it| it as usize);
    [&blocks[block][start..middle], &blocks[block][middle..end]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_come_back_whole_from_every_block() {
        let mut dataset = Dataset::default();
        (0..30_000).for_each(|at| dataset.push([vec![at; 50], vec![at; 31]], &Config::paper()));
        assert_eq!(dataset.blocks.len(), 3);
        for at in 0..30_000 {
            let Batch { sources, targets } = dataset.batch(&[at]);
            let side = |length| [vec![at as u32; length], vec![Words::END]].concat();
            assert_eq!([sources[0], targets[0]], [side(50), side(31)]);
        }
    }
}
