//! A segment's best translation so far, and what is known of its markup.

use std::ops::Range;

use crate::finding::quoted;
use crate::flat::mark;
use crate::markup::hints::Hint;
use crate::markup::placement::{MAX_SEARCHED, Place, Placer};
use crate::markup::render::render;
use crate::markup::stretch::Texts;
use crate::plan::Plan;
use crate::protect::stand_ins::Masked;
use crate::restore::{self, seams, typography};
use crate::script::ends_unspaced;
use crate::segment::Segment;
use crate::token::{Token, span_of, text_of};
use crate::{Finding, Output, Setup, Verdict, casing};

#[derive(Clone, Debug, Default)]
pub struct Draft {
    tokens: Vec<Token>,
    /// Those about the words, and not about markup.
    pub faults: Vec<Finding>,
    /// Each with its wrapper's index.
    pub hints: Vec<(usize, Hint)>,
    places: Vec<Place>,
}

impl Draft {
    /// Joins the `answers` for the parts of `plan` with the tokens between them.
    pub fn new<'a>(
        segment: &Segment,
        plan: &Plan,
        answers: impl Iterator<Item = (&'a Masked, &'a Output)>,
        setup: &Setup,
    ) -> Self {
        let source = &segment.tokens;
        let mut draft = Self::default();
        let mut copied = 0;
        for (part, (question, output)) in plan.parts.iter().zip(answers) {
            let gap = &source[copied..part.start];
            draft.tokens.extend(match copied {
                0 => gap.to_vec(),
                _ => seams::between(gap, setup.languages()),
            });
            let mut tokens = restore::checked(question, output, setup, &mut draft.faults);
            if plan.rounds_off || part.end < source.len() {
                typography::join(source, part.clone(), &mut tokens, setup.languages());
            }
            draft.tokens.extend(tokens);
            copied = part.end;
        }
        draft.tokens.extend_from_slice(&source[copied..]);
        if let Some(small_words) = &segment.small_words {
            casing::shout(&mut draft.tokens, small_words);
        }
        draft
    }

    pub fn place_markup(&mut self, segment: &Segment) {
        let placer = Placer {
            texts: Texts {
                source: &segment.tokens,
                output: &self.tokens,
            },
            wrappers: &segment.wrappers,
            hints: &self.hints,
            keeps_order: segment.is_tangled,
        };
        self.places = placer.place_all();
    }

    /// The indices of the wrappers whose place is a guess.
    pub fn unplaced(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&index| !self.places[index].is_sure)
    }

    /// `copy` gives bytes of the input.
    pub fn text(&self, segment: &Segment, copy: &dyn Fn(Range<usize>) -> String) -> String {
        if segment.is_copied {
            return copy(segment.span.clone());
        }
        let Segment {
            wrappers, escaper, ..
        } = segment;
        let text = render(self.tokens.clone(), wrappers, &self.places, escaper, copy);
        match segment.touches_next && !ends_unspaced(&text_of(&self.tokens)) {
            true => text + " ",
            false => text,
        }
    }

    pub fn findings(&self, segment: &Segment) -> Vec<Finding> {
        let moved = |index: usize| {
            let words = &segment.tokens[segment.wrappers[index].tokens.clone()];
            let name = quoted(text_of(words).replace(mark::is_any, "…").trim());
            let message = format!("The link or emphasis on {name} may be on the wrong words.");
            Finding::new("markup-moved", Verdict::Check, message, span_of(words))
        };
        let unplaced = self.unplaced().filter(|_| !segment.is_copied);
        let moved = unplaced.take(MAX_SEARCHED).map(moved);
        self.faults.iter().cloned().chain(moved).collect()
    }
}
