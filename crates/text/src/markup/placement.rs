//! Finds each wrapper's place in a translation. Places nest as the wrappers do.

use super::Wrapper;
use super::hints::{Hint, Match};
use super::stretch::{Stretch, Texts, clamped, distance, narrowed};

/// Wrappers past this many in a sentence, or with more tokens, are placed by proportion alone.
pub const MAX_SEARCHED: usize = 24;
pub const MAX_SEARCHED_TOKENS: usize = 80;
/// An unsure match below this, a short word or so, says less than the position does.
const TELLING_SCORE: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub tokens: Stretch,
    pub is_sure: bool,
}

pub struct Placer<'a> {
    pub texts: Texts<'a>,
    pub wrappers: &'a [Wrapper],
    /// Each with its wrapper's index.
    pub hints: &'a [(usize, Hint)],
    /// Whether the markup is broken or incomplete, so that its order must not change.
    pub keeps_order: bool,
}

impl Placer<'_> {
    pub fn place_all(&self) -> Vec<Place> {
        let count = self.wrappers.len();
        let whole = (0..self.texts.source.len(), 0..self.texts.output.len());
        let mut places = vec![Place::default(); count];
        // For each wrapper, and last for the sentence, the stretches that no child has taken.
        let mut gaps: Vec<Vec<Stretch>> = vec![Vec::new(); count + 1];
        gaps[count].push(whole.1.clone());
        // Empty wrappers go last, so that they part no other's words.
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&index| !self.keeps_order && self.wrappers[index].tokens.is_empty());
        for index in order {
            let parent = self.wrappers[index].parent;
            let (from, to) = match parent {
                Some(parent) => (&self.wrappers[parent].tokens, &places[parent].tokens),
                None => (&whole.0, &whole.1),
            };
            let free = &mut gaps[parent.unwrap_or(count)];
            let (slot, place) = self.place(index, from, to, free);
            let gap = free[slot].clone();
            free[slot] = place.tokens.end..gap.end;
            if !self.keeps_order && count <= MAX_SEARCHED {
                free.insert(slot, gap.start..place.tokens.start);
            }
            gaps[index].push(place.tokens.clone());
            places[index] = place;
        }
        places
    }

    /// Which of the `gaps` holds the wrapper, and where. `from` and `to` are its parent's tokens.
    fn place(
        &self,
        index: usize,
        from: &Stretch,
        to: &Stretch,
        gaps: &[Stretch],
    ) -> (usize, Place) {
        let Wrapper { pair, tokens, .. } = &self.wrappers[index];
        let own = clamped(tokens, from);
        let has_words = self.texts.has_words(own.clone());
        let wish = self.wish(index, from, to, gaps);

        let shift = |&slot: &usize| distance(&clamped(&wish.tokens, &gaps[slot]), &wish.tokens);
        let slot = (0..gaps.len()).min_by_key(shift).unwrap_or(0);
        let gap = &gaps[slot];
        let granted = clamped(&wish.tokens, gap);
        let is_sure = !has_words || (wish.is_sure && granted == wish.tokens);
        let mut tokens = match has_words {
            true => self.texts.fitted(&granted, &own, gap),
            false => narrowed(self.texts.output, &granted, |token| !token.is_space()),
        };
        // The other end of a one-sided wrapper is fixed, somewhere in another sentence.
        match (pair.open.is_empty(), pair.close.is_empty()) {
            (true, false) => tokens.start = gap.start,
            (false, true) if pair.open.end < pair.close.start => tokens.end = gap.end,
            _ => {}
        }
        (slot, Place { tokens, is_sure })
    }

    /// Where the wrapper would best go.
    fn wish(&self, index: usize, from: &Stretch, to: &Stretch, gaps: &[Stretch]) -> Place {
        let own = clamped(&self.wrappers[index].tokens, from);
        let leads = !self.texts.has_words(from.start..own.start);
        let trails = !self.texts.has_words(own.end..from.end);
        let sure = |tokens| Place {
            tokens,
            is_sure: true,
        };
        if leads && trails && self.texts.has_words(own.clone()) {
            return sure(to.clone());
        }
        let guess = Place {
            tokens: self.texts.in_proportion(&own, from, to),
            is_sure: false,
        };
        if own.is_empty() || index >= MAX_SEARCHED || own.len() > MAX_SEARCHED_TOKENS {
            return guess;
        }
        let label = self.texts.label(&own, to).filter(|_| leads).map(sure);
        let found = label.or_else(|| self.search(index, gaps, &guess.tokens));
        found.unwrap_or(guess)
    }

    /// The best match of any hint. Nearness to the `expected` place only breaks ties.
    fn search(&self, index: usize, gaps: &[Stretch], expected: &Stretch) -> Option<Place> {
        let Wrapper { pair, tokens, .. } = &self.wrappers[index];
        let Texts { source, output } = self.texts;
        let own = Hint::from_source(&source[tokens.clone()]);
        let given = self.hints.iter().filter(|(wrapper, _)| *wrapper == index);
        let inside = pair.open.end..pair.close.start;
        let mut matches = Vec::new();
        for hint in given.map(|(_, hint)| hint).chain([&own]) {
            matches.extend(
                gaps.iter()
                    .flat_map(|gap| hint.matches(output, gap.clone(), &inside)),
            );
        }
        let merit = |found: &Match| {
            found.score - distance(&found.tokens, expected) as f32 / output.len() as f32
        };
        let order = |a: &Match, b: &Match| {
            a.is_sure
                .cmp(&b.is_sure)
                .then(merit(a).total_cmp(&merit(b)))
        };
        let Match {
            tokens,
            is_sure,
            score,
        } = matches.into_iter().max_by(order)?;
        let overlaps = tokens.start < expected.end && expected.start < tokens.end;
        let tokens = match is_sure || score >= TELLING_SCORE {
            true => tokens,
            false if overlaps => tokens.start.min(expected.start)..tokens.end.max(expected.end),
            false => return None,
        };
        Some(Place { tokens, is_sure })
    }
}
