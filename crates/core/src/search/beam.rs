//! The search for one sentence's translation.

use qhat_text::Ending;

use super::loops;
use crate::backend::Ranking;
use crate::translators::TokenScore;

/// A translation, whole or begun.
#[derive(Clone, Debug, Default)]
pub struct Hypothesis {
    /// With the end token, if it was reached.
    pub tokens: Vec<u32>,
    /// One for each token.
    pub scores: Vec<TokenScore>,
    /// ln P(Ŷ|X)
    pub log_prob: f32,
}

impl Hypothesis {
    fn mean_log_prob(&self) -> f32 {
        self.log_prob / self.tokens.len() as f32
    }
}

/// A beam that narrows by one as each hypothesis ends.
pub struct Beam {
    width: usize,
    end_token: u32,
    max_tokens: usize,
    loop_limit: usize,
    live: Vec<Hypothesis>,
    ended: Vec<(Hypothesis, Ending)>,
}

impl Beam {
    pub fn new(source: &[u32], width: usize, end_token: u32) -> Self {
        Self {
            width,
            end_token,
            max_tokens: 3 * source.len() + 16,
            loop_limit: loops::limit(source),
            live: vec![Hypothesis::default()],
            ended: vec![],
        }
    }

    /// The most rows that the beam may yet fill.
    pub(super) fn width(&self) -> usize {
        self.width - self.ended.len()
    }

    /// One for each of the beam's rows; none once the search is over.
    pub(super) fn live(&self) -> &[Hypothesis] {
        &self.live
    }

    /// Takes a ranking for each live hypothesis, and gives the one that each new one grew from.
    pub(super) fn advance(&mut self, rankings: &[Ranking]) -> Vec<usize> {
        let mut candidates = vec![];
        for (parent, (hypothesis, ranking)) in self.live.iter().zip(rankings).enumerate() {
            let grown = |&(token, log_prob): &(u32, f32)| {
                (hypothesis.log_prob + log_prob, parent, token, log_prob)
            };
            candidates.extend(ranking.best.iter().map(grown));
        }
        candidates.sort_by(|left, right| right.0.total_cmp(&left.0));
        candidates.truncate(self.width());

        let previous = std::mem::take(&mut self.live);
        let mut parents = vec![];
        for (total, parent, token, log_prob) in candidates {
            let (earlier, ranking) = (&previous[parent], &rankings[parent]);
            let score = TokenScore {
                log_prob,
                entropy: ranking.entropy,
                attention: ranking.attention.clone(),
            };
            let hypothesis = Hypothesis {
                tokens: [&earlier.tokens[..], &[token]].concat(),
                scores: [&earlier.scores[..], &[score]].concat(),
                log_prob: total,
            };
            if let Some(ending) = self.ending(&hypothesis.tokens) {
                self.ended.push((hypothesis, ending));
            } else {
                self.live.push(hypothesis);
                parents.push(parent);
            }
        }
        parents
    }

    /// The complete hypothesis with the best log-probability for its length, or failing that the
    /// best one that was stopped.
    pub(super) fn into_best(self) -> (Hypothesis, Ending) {
        let merit = |(hypothesis, ending): &(Hypothesis, Ending)| {
            (
                matches!(ending, Ending::Complete),
                hypothesis.mean_log_prob(),
            )
        };
        let better = |best, other| {
            if merit(&other) > merit(&best) {
                other
            } else {
                best
            }
        };
        self.ended
            .into_iter()
            .reduce(better)
            .expect("a finished search has a hypothesis")
    }

    fn ending(&self, tokens: &[u32]) -> Option<Ending> {
        if tokens.last() == Some(&self.end_token) {
            Some(Ending::Complete)
        } else if loops::repeated_tail(tokens) > self.loop_limit {
            Some(Ending::Loop)
        } else {
            (tokens.len() >= self.max_tokens).then_some(Ending::LengthCap)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const END: u32 = 1;

    fn search(width: usize, next: impl Fn(&[u32]) -> Vec<(u32, f32)>) -> (Hypothesis, Ending) {
        let mut beam = Beam::new(&[5, 6, END], width, END);
        while !beam.live().is_empty() {
            let ranking = |hypothesis: &Hypothesis| {
                let best = next(&hypothesis.tokens)
                    .iter()
                    .map(|&(token, p)| (token, p.ln()))
                    .collect();
                Ranking {
                    log_normaliser: 0.0,
                    entropy: 0.0,
                    best,
                    attention: [].into(),
                }
            };
            beam.advance(&beam.live().iter().map(ranking).collect::<Vec<_>>());
        }
        beam.into_best()
    }

    #[test]
    fn a_wider_beam_finds_what_greedy_search_misses() {
        let next = |tokens: &[u32]| match tokens {
            [] => vec![(2, 0.6), (3, 0.4)],
            [2] => vec![(END, 0.5), (4, 0.5)],
            _ => vec![(END, 1.0)],
        };
        assert_eq!(search(1, next).0.tokens, [2, END]);
        let (best, _) = search(2, next);
        assert_eq!((best.tokens, best.log_prob), (vec![3, END], 0.4f32.ln()));
    }

    #[test]
    fn a_loop_is_stopped_and_loses_to_a_complete_translation() {
        let next = |_: &[u32]| vec![(7, 0.99), (END, 0.01)];
        assert!(matches!(search(1, next), (best, Ending::Loop) if best.tokens == [7; 13]));
        assert!(matches!(search(2, next), (best, Ending::Complete) if best.tokens == [END]));
    }

    #[test]
    fn a_translation_that_never_ends_says_so() {
        let (best, ending) = search(1, |tokens| vec![(tokens.len() as u32 + 2, 1.0)]);
        assert!(matches!(
            (best.tokens.len(), ending),
            (25, Ending::LengthCap)
        ));
    }
}
