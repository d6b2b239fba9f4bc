//! Which lines a run learns from, and which it holds out.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use fastrand::Rng;
use qhat_core::Model;

use super::{Config, Example, Line};
use crate::progress::note;

const MIN_PAIRS: usize = 10;

/// Each part is in random order, and no source comes twice.
#[derive(Default)]
pub struct Selection {
    pub training: Vec<Example>,
    pub validation: Vec<Example>,
    /// The lines to calibrate on, with those that made no example.
    pub held_out: Vec<Line>,
}

impl Selection {
    pub fn new(
        corpora: &[Vec<Line>],
        excluded: &[String],
        model: &Model,
        config: &Config,
    ) -> Result<Self> {
        let (mut rng, mut selection) = (Rng::with_seed(config.seed), Self::default());
        let mut seen: HashSet<String> = excluded.iter().map(|source| gist(source)).collect();
        for lines in corpora {
            let mut runs: Vec<_> = Line::runs(lines).collect();
            rng.shuffle(&mut runs);
            let chosen: Vec<&Line> = (runs.into_iter().flatten())
                .filter(|line| seen.insert(gist(&line.source)))
                .take(config.pairs_per_file)
                .collect();
            let held_out = (chosen.len() as f32 * config.validation_share).ceil() as usize;
            let (validation, training) = chosen.split_at(held_out);
            let examples =
                |line: &&Line| Example::prepared(&line.source, line.reference.as_deref(), model);
            (selection.training).extend(training.iter().flat_map(examples));
            (selection.validation).extend(validation.iter().flat_map(examples));
            (selection.held_out).extend(validation.iter().copied().cloned());
        }
        rng.shuffle(&mut selection.training);
        rng.shuffle(&mut selection.validation);
        rng.shuffle(&mut selection.held_out);
        selection.held_out.truncate(config.calibration_pairs);

        let kept = selection.examples().count();
        ensure!(
            kept >= MIN_PAIRS && !selection.training.is_empty() && !selection.validation.is_empty(),
            "the corpus has {kept} usable pairs, and training needs at least {MIN_PAIRS}, with some in the held-out share"
        );
        let read: usize = corpora.iter().map(Vec::len).sum();
        note(format!(
            "using {kept} pairs from {read} lines; any others are repeated, excluded, withheld by a check, too long or beyond pairs_per_file"
        ));
        Ok(selection)
    }

    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.validation.iter().chain(&self.training)
    }
}

/// The same for sentences that differ only in numbers and small words, which would leak from
/// training into the held-out part.
fn gist(source: &str) -> String {
    const LETTERS: usize = 5;
    const WORDS: usize = 4;
    let words = source.split(|letter: char| !letter.is_alphabetic());
    let long: Vec<_> = words
        .filter(|word| word.chars().count() >= LETTERS)
        .collect();
    match long.len() {
        ..WORDS => source.to_owned(),
        _ => long.join(" ").to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_with_another_pronoun_or_number_is_a_repeat() {
        let first = gist("A postage stamp showing her was issued in 2005.");
        assert_eq!(
            first,
            gist("A postage stamp showing him was issued in 1990.")
        );
        assert_ne!(
            first,
            gist("A postage stamp showing her was printed in 2005.")
        );
        assert_ne!(gist("She is here."), gist("He is here."));
    }
}
