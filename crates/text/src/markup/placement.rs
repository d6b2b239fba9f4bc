//! Finds each wrapper's place in a translation. Places nest as the wrappers do.

use std::ops::Range;

use super::Wrapper;
use super::hints::Hint;
use crate::token::{Kind, Token};

/// Wrappers past this many in a sentence, or with more tokens, are placed by proportion alone.
pub const MAX_SEARCHED: usize = 24;
pub const MAX_SEARCHED_TOKENS: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub tokens: Range<usize>,
    pub is_sure: bool,
}

pub struct Placer<'a> {
    pub source: &'a [Token],
    pub output: &'a [Token],
    pub wrappers: &'a [Wrapper],
    /// Each with its wrapper's index.
    pub hints: &'a [(usize, Hint)],
    /// Whether the markup is broken or incomplete, so that its order must not change.
    pub keeps_order: bool,
}

fn has_content(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::is_content)
}

/// `range` from its first token that is `wanted` to its last, or else its start.
fn narrowed(
    tokens: &[Token],
    range: Range<usize>,
    wanted: impl Fn(&Token) -> bool,
) -> Range<usize> {
    let inside = &tokens[range.clone()];
    let ends = inside
        .iter()
        .position(&wanted)
        .zip(inside.iter().rposition(&wanted));
    ends.map_or(range.start..range.start, |(first, last)| {
        range.start + first..range.start + last + 1
    })
}

fn distance(a: &Range<usize>, b: &Range<usize>) -> usize {
    (a.start + a.end).abs_diff(b.start + b.end)
}

impl Placer<'_> {
    pub fn place_all(&self) -> Vec<Place> {
        let count = self.wrappers.len();
        let mut places = vec![Place::default(); count];
        // For each wrapper, and last for the sentence, the stretches that no child has taken.
        let mut gaps: Vec<Vec<Range<usize>>> = vec![Vec::new(); count + 1];
        gaps[count].push(0..self.output.len());
        // Empty wrappers go last, so that they part no other's words.
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&index| !self.keeps_order && self.wrappers[index].tokens.is_empty());
        for index in order {
            let parent = self.wrappers[index].parent;
            let outer = parent.map_or((0..self.source.len(), 0..self.output.len()), |parent| {
                (
                    self.wrappers[parent].tokens.clone(),
                    places[parent].tokens.clone(),
                )
            });
            let free = &mut gaps[parent.unwrap_or(count)];
            let (slot, place) = self.place(index, outer, free);
            let around = [
                free[slot].start..place.tokens.start,
                place.tokens.end..free[slot].end,
            ];
            free.splice(
                slot..=slot,
                around
                    .into_iter()
                    .skip(usize::from(self.keeps_order || count > MAX_SEARCHED)),
            );
            gaps[index].push(place.tokens.clone());
            places[index] = place;
        }
        places
    }

    /// The wrapper's place, and which of the `gaps` holds it. `outer` is its parent on both sides.
    fn place(
        &self,
        index: usize,
        outer: (Range<usize>, Range<usize>),
        gaps: &[Range<usize>],
    ) -> (usize, Place) {
        let Wrapper { pair, tokens, .. } = &self.wrappers[index];
        let (from, to) = outer;
        let own = tokens.start.clamp(from.start, from.end)..tokens.end.clamp(from.start, from.end);
        let leads = !has_content(&self.source[from.start..own.start]);
        let trails = !has_content(&self.source[own.end..from.end]);
        let has_words = has_content(&self.source[own.clone()]);

        let expected = self.in_proportion(&own, &from, &to);
        let found = match () {
            _ if leads && trails && has_words => Some((to.clone(), true)),
            _ if own.is_empty() || index >= MAX_SEARCHED || own.len() > MAX_SEARCHED_TOKENS => None,
            _ => self
                .label(&own, &to)
                .filter(|_| leads)
                .or_else(|| self.search(index, gaps, &expected)),
        };
        let (wanted, is_sure) = found.unwrap_or((expected, !has_words));

        let clipped = |gap: &Range<usize>| {
            wanted.start.clamp(gap.start, gap.end)..wanted.end.clamp(gap.start, gap.end)
        };
        let slot = (0..gaps.len())
            .min_by_key(|&slot| distance(&clipped(&gaps[slot]), &wanted))
            .unwrap_or(0);
        let gap = &gaps[slot];
        let mut range = clipped(gap);
        let is_sure = is_sure && (range == wanted || !has_words);
        range = if has_words {
            self.fitted(range, &own, gap)
        } else {
            narrowed(self.output, range, |token| !token.is_space())
        };
        // The other end of a one-sided wrapper is fixed, somewhere in another sentence.
        if pair.open.is_empty() != pair.close.is_empty() && pair.open.end < pair.close.start {
            range = if pair.open.is_empty() {
                gap.start..range.end
            } else {
                range.start..gap.end
            };
        }
        (
            slot,
            Place {
                tokens: range,
                is_sure,
            },
        )
    }

    /// The words of `to` that lie where `own` lies among the words of `from`.
    fn in_proportion(
        &self,
        own: &Range<usize>,
        from: &Range<usize>,
        to: &Range<usize>,
    ) -> Range<usize> {
        let count = |range: Range<usize>| {
            self.source[range]
                .iter()
                .filter(|token| token.is_content())
                .count()
        };
        let words: Vec<usize> = to
            .clone()
            .filter(|&at| self.output[at].is_content())
            .collect();
        let all = count(from.clone()).max(1);
        let [first, end] =
            [own.start, own.end].map(|at| (count(from.start..at) * words.len() + all / 2) / all);
        let start = words.get(first).copied().unwrap_or(to.end);
        start..if end > first {
            words[end - 1] + 1
        } else {
            start
        }
    }

    /// The output up to its colon, if the wrapper ends at the source's only colon: "<b>Note:</b>".
    fn label(&self, own: &Range<usize>, to: &Range<usize>) -> Option<(Range<usize>, bool)> {
        let only_colon = |tokens: &[Token]| {
            let mut colons = (0..tokens.len()).filter(|&at| tokens[at].is_symbol(":"));
            colons.next().filter(|_| colons.next().is_none())
        };
        let last_word = narrowed(self.source, own.clone(), Token::is_content).end;
        let end = only_colon(self.source)
            .filter(|&colon| colon == last_word)
            .and(only_colon(self.output))?;
        to.contains(&end).then_some((to.start..end, true))
    }

    fn search(
        &self,
        index: usize,
        gaps: &[Range<usize>],
        expected: &Range<usize>,
    ) -> Option<(Range<usize>, bool)> {
        let Wrapper { pair, tokens, .. } = &self.wrappers[index];
        let own = Hint::from_source(&self.source[tokens.clone()]);
        let given = self
            .hints
            .iter()
            .filter(|(wrapper, _)| *wrapper == index)
            .map(|(_, hint)| hint);
        let inside = pair.open.end..pair.close.start;
        let matches = given.chain([&own]).flat_map(|hint| {
            gaps.iter()
                .flat_map(|gap| hint.matches(self.output, gap.clone(), &inside))
        });
        let merit = |score: f32, tokens: &Range<usize>| {
            score - distance(tokens, expected) as f32 / self.output.len() as f32
        };
        let best = matches.max_by(|a, b| {
            a.is_sure
                .cmp(&b.is_sure)
                .then(merit(a.score, &a.tokens).total_cmp(&merit(b.score, &b.tokens)))
        })?;
        Some((best.tokens, best.is_sure))
    }

    /// `range` cut to its words, at least one, and then given the punctuation that `own` has.
    fn fitted(&self, range: Range<usize>, own: &Range<usize>, gap: &Range<usize>) -> Range<usize> {
        let mut words = narrowed(self.output, range.clone(), Token::is_content);
        let nearest = || {
            gap.clone()
                .filter(|&at| self.output[at].is_content())
                .min_by_key(|at| at.abs_diff(range.start))
        };
        if let Some(at) = words.is_empty().then(nearest).flatten() {
            words = at..at + 1;
        }
        let own_words = narrowed(self.source, own.clone(), Token::is_content);
        let signs = |tokens: &[Token]| {
            tokens
                .iter()
                .filter(|token| token.kind == Kind::Symbol)
                .count()
        };
        let (before, after) = (
            signs(&self.source[own.start..own_words.start]),
            signs(&self.source[own_words.end..own.end]),
        );
        let is_sign = |at: &usize| self.output[*at].kind == Kind::Symbol;
        let is_outside = |at: &usize| !self.output[*at].is_content();
        let start = (gap.start..words.start)
            .rev()
            .take_while(is_outside)
            .filter(is_sign)
            .take(before)
            .last();
        let last = (words.end..gap.end)
            .take_while(is_outside)
            .filter(is_sign)
            .take(after)
            .last();
        let mut range = start.unwrap_or(words.start)..last.map_or(words.end, |last| last + 1);
        let is_quote = |at: usize| gap.contains(&at) && self.output[at].is_symbol("\"“”„");
        if range.clone().filter(|&at| is_quote(at)).count() % 2 == 1 && is_quote(range.end) {
            range.end += 1;
        }
        range
    }
}
