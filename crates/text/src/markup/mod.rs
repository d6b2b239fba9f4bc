//! Inline markup that moves with its words.
//!
//! The model never sees markup, because signs around words make it translate them worse. Each
//! [`Wrapper`] is put back around the words of the plain translation that answer to its own.

pub mod access_key;
pub mod hints;
mod likeness;
pub mod markdown;
pub mod placement;
pub mod probe;
pub mod render;
pub mod stretch;

use std::cmp::Reverse;
use std::ops::Range;

use crate::token::Token;

/// The input bytes that open and close something. A side is empty if it lies in another sentence.
/// Both are empty around words that are stressed by capitals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub open: Range<usize>,
    pub close: Range<usize>,
}

impl Pair {
    pub fn new(open: Range<usize>, close: Range<usize>) -> Self {
        Self { open, close }
    }

    pub fn is_capitals(&self) -> bool {
        self.open.is_empty() && self.close.is_empty()
    }
}

/// Pairs for the `runs` of words in capitals. A run that other markup cuts across gets none.
pub fn stress(runs: Vec<Range<usize>>, others: &[Pair]) -> Vec<Pair> {
    let cuts = |pair: &Pair, run: &Range<usize>| {
        let is_inside = |side: &Range<usize>| run.start < side.start && side.start < run.end;
        is_inside(&pair.open) != is_inside(&pair.close)
    };
    let whole = runs
        .into_iter()
        .filter(|run| !others.iter().any(|pair| cuts(pair, run)));
    whole
        .map(|run| Pair::new(run.start..run.start, run.end..run.end))
        .collect()
}

#[derive(Clone, Debug)]
pub struct Wrapper {
    pub pair: Pair,
    /// The source tokens inside. Markup in the middle of a word takes in the whole word.
    pub tokens: Range<usize>,
    pub parent: Option<usize>,
}

/// The wrappers of `pairs`, which nest, each after its parent.
pub fn wrappers(mut pairs: Vec<Pair>, tokens: &[Token]) -> Vec<Wrapper> {
    pairs.sort_by_key(|pair| (pair.open.start, Reverse(pair.close.end), pair.open.end));
    let mut wrappers: Vec<Wrapper> = Vec::new();
    for pair in pairs {
        let mut parent = wrappers.len().checked_sub(1);
        while let Some(outer) = parent
            .map(|index| &wrappers[index])
            .filter(|outer| outer.pair.close.start < pair.close.end)
        {
            parent = outer.parent;
        }
        let start = tokens.partition_point(|token| token.span.end <= pair.open.end);
        let end = if pair.open.end < pair.close.start {
            tokens.partition_point(|token| token.span.start < pair.close.start)
        } else {
            start
        };
        wrappers.push(Wrapper {
            pair,
            tokens: start..end.max(start),
            parent,
        });
    }
    wrappers
}
