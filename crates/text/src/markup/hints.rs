//! Evidence of how a wrapper's words read in the translation, and the search for them.

use std::ops::Range;

use super::likeness::{ALIKE, best_likeness, folded, likeness, weight, words};

use crate::token::{Kind, Token};

const CLOSE_TO_BEST: f32 = 0.75;
/// The worth of a token that the model never saw, and whose origin is therefore certain.
const CERTAIN: f32 = 50.0;
pub const MARKERS: [&str; 2] = ["[", "]"];

#[derive(Clone, Debug)]
pub struct Hint {
    words: Vec<String>,
    /// The share of `words` that must be found for the match to be sure.
    enough: f32,
    context: Option<Context>,
}

/// The words before and after the markers, in a translation that kept them.
#[derive(Clone, Debug)]
struct Context {
    before: Vec<String>,
    after: Vec<String>,
}

pub struct Match {
    pub tokens: Range<usize>,
    pub is_sure: bool,
    pub score: f32,
}

impl Hint {
    /// Names, numbers and kept text read as they do in the source.
    pub fn from_source(tokens: &[Token]) -> Self {
        Self {
            words: words(tokens),
            enough: 0.85,
            context: None,
        }
    }

    /// The wrapper's words, translated on their own.
    pub fn from_phrase(translation: &[Token]) -> Self {
        Self {
            words: words(translation),
            enough: 0.7,
            context: None,
        }
    }

    /// The sentence, translated with [`MARKERS`] around the wrapper's words.
    pub fn from_marked(translation: &[Token]) -> Option<Self> {
        let [open, close] = MARKERS.map(|marker| {
            translation
                .iter()
                .position(|token| !token.kept && token.is_symbol(marker))
        });
        let (open, close) = (open?, close?);
        let context = Context {
            before: words(&translation[..open]),
            after: words(&translation[close..]),
        };
        Some(Self {
            words: words(translation.get(open..close)?),
            enough: 0.4,
            context: Some(context),
        })
    }

    /// Whether the words around `range` of `output` are those that stood around the markers.
    fn fits_between(&self, output: &[Token], range: Range<usize>) -> [bool; 2] {
        let Some(Context { before, after }) = &self.context else {
            return [false; 2];
        };
        let agree = |found: Option<&Token>, wanted: Option<&String>| match (found, wanted) {
            (Some(found), Some(wanted)) => likeness(&folded(found), wanted) >= ALIKE,
            (found, wanted) => found.is_none() && wanted.is_none(),
        };
        [
            agree(
                output[..range.start].iter().rfind(|token| token.is_word()),
                before.last(),
            ),
            agree(
                output[range.end..].iter().find(|token| token.is_word()),
                after.first(),
            ),
        ]
    }

    /// How much it speaks for a stretch that it holds the token at `index`.
    /// `closest`: for each of the hint's words, its best likeness to any of the output's.
    fn worth(&self, output: &[Token], index: usize, inside: &Range<usize>, closest: &[f32]) -> f32 {
        let token = &output[index];
        if !token.span.is_empty() && !token.is_space() {
            let is_inside = token.span.start < inside.end && inside.start < token.span.end;
            return if is_inside { CERTAIN } else { -CERTAIN / 10.0 };
        }
        if token.kind != Kind::Word {
            return if token.is_symbol(",;:.") { -1.0 } else { 0.0 };
        }
        let word = folded(token);
        // A faint likeness is chance if another word of the output is much closer.
        let is_closest =
            |(wanted, best): &(&String, &f32)| likeness(&word, wanted) >= CLOSE_TO_BEST * **best;
        let likeness = best_likeness(
            &word,
            self.words
                .iter()
                .zip(closest)
                .filter(is_closest)
                .map(|(wanted, _)| wanted),
        );
        let Some(Context { before, after }) = &self.context else {
            return if likeness > 0.0 {
                likeness * weight(&word)
            } else {
                -2.0
            };
        };
        let neighbours = self
            .fits_between(output, index..index + 1)
            .iter()
            .filter(|&&fits| fits)
            .count() as f32;
        match best_likeness(&word, before.iter().chain(after)) {
            outside if outside > likeness => -3.0,
            outside if outside == likeness && outside > 0.0 => 3.0 * neighbours - 1.0,
            _ => likeness * weight(&word) + 2.0 * neighbours + 0.1,
        }
    }

    /// The stretches of `gap` in `output` that could answer to the input bytes `inside`.
    pub fn matches(
        &self,
        output: &[Token],
        gap: Range<usize>,
        inside: &Range<usize>,
    ) -> Vec<Match> {
        let mut stretches: Vec<(Range<usize>, f32)> = Vec::new();
        let written = words(output);
        let closest: Vec<f32> = self
            .words
            .iter()
            .map(|word| best_likeness(word, &written))
            .collect();
        let (mut start, mut sum) = (gap.start, 0.0);
        for index in gap {
            let worth = self.worth(output, index, inside, &closest);
            if sum <= 0.0 {
                (start, sum) = (index, 0.0);
            }
            sum += worth;
            match stretches
                .last_mut()
                .filter(|(stretch, _)| stretch.start == start)
            {
                Some(best) if sum > best.1 => *best = (start..index + 1, sum),
                None if sum > 0.0 => stretches.push((start..index + 1, sum)),
                _ => {}
            }
        }
        stretches
            .into_iter()
            .map(|(tokens, score)| Match {
                is_sure: self.is_sure(output, tokens.clone()),
                tokens,
                score,
            })
            .collect()
    }

    fn is_sure(&self, output: &[Token], stretch: Range<usize>) -> bool {
        let found = words(&output[stretch.clone()]);
        let wanted: f32 = self.words.iter().map(|word| weight(word)).sum();
        let covered: f32 = self
            .words
            .iter()
            .map(|word| weight(word) * best_likeness(word, &found))
            .sum();
        covered >= self.enough * wanted || self.fits_between(output, stretch) == [true; 2]
    }
}
