//! The rounds of decoding that one segment goes through.
//!
//! Most segments need one. A fault that another [`Plan`] may avoid gets further tries, and markup
//! whose place is unclear gets probes: its words alone, and then the sentence with them marked.

use std::ops::Range;
use std::sync::Arc;

use crate::finding::{quoted, severity};
use crate::language::Language;
use crate::markup::hints::{Hint, MARKERS};
use crate::markup::placement::{MAX_SEARCHED, MAX_SEARCHED_TOKENS, Place, Placer};
use crate::markup::render::render;
use crate::plan::Plan;
use crate::protect::stand_ins::Masked;
use crate::segment::Segment;
use crate::token::{Kind, Token, span_of, text_of};
use crate::{Finding, Output, Setup, Verdict, casing, restore};

#[derive(Clone, Debug)]
enum Round {
    Translate(Plan),
    /// For the wrappers with these indices.
    Probe {
        marked: bool,
        wrappers: Vec<usize>,
    },
    Done,
}

/// The best translation so far, and what is known of its markup.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    tokens: Vec<Token>,
    findings: Vec<Finding>,
    hints: Vec<(usize, Hint)>,
    places: Vec<Place>,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub segment: Arc<Segment>,
    pub questions: Vec<Masked>,
    round: Round,
    earlier: Option<Draft>,
}

impl Attempt {
    pub fn first(segment: Segment, setup: &Setup) -> Self {
        let plan = Plan::first(&segment);
        Self {
            questions: plan.questions(&segment, setup),
            segment: Arc::new(segment),
            round: Round::Translate(plan),
            earlier: None,
        }
    }

    pub fn translates(&self) -> bool {
        matches!(self.round, Round::Translate(_))
    }

    fn probing(self, marked: bool, places: &[Place], setup: &Setup) -> Self {
        let Segment {
            tokens,
            parts,
            wrappers,
            ..
        } = &*self.segment;
        let question = |index: usize| {
            let own = &wrappers[index].tokens;
            let is_wanted =
                |&at: &usize| !tokens[at].is_space() && parts.iter().any(|part| part.contains(&at));
            let (first, last) = (own.clone().find(is_wanted)?, own.clone().rfind(is_wanted)?);
            let part = parts
                .iter()
                .find(|part| part.contains(&first) && part.contains(&last))?;
            let [open, close] = MARKERS.map(|marker| [Token::written(Kind::Symbol, marker)]);
            let mut asked = match marked {
                true => [
                    &tokens[part.start..first],
                    &open,
                    &tokens[first..=last],
                    &close,
                    &tokens[last + 1..part.end],
                ]
                .concat(),
                false => tokens[first..=last].to_vec(),
            };
            if asked.len() > 1 {
                casing::open_sentence(&mut asked);
            }
            (own.len() <= MAX_SEARCHED_TOKENS).then(|| (index, Masked::new(asked, 0, setup)))
        };
        let unsure = (0..places.len().min(MAX_SEARCHED)).filter(|&index| !places[index].is_sure);
        let (wrappers, questions) = unsure.filter_map(question).unzip();
        Self {
            questions,
            round: Round::Probe { marked, wrappers },
            ..self
        }
    }

    /// The round after this one, which gave `draft`. It has no questions when all is done.
    pub fn next(&self, draft: &Draft, setup: &Setup) -> Self {
        let done = Self {
            segment: self.segment.clone(),
            questions: Vec::new(),
            round: Round::Done,
            earlier: Some(draft.clone()),
        };
        match &self.round {
            Round::Translate(plan) => {
                let again = plan
                    .amended(&self.segment, &draft.findings, setup)
                    .map(|plan| (plan.questions(&self.segment, setup), plan));
                let texts = |questions: &[Masked]| {
                    questions
                        .iter()
                        .map(|question| question.text.clone())
                        .collect::<Vec<_>>()
                };
                match again.filter(|(questions, _)| texts(questions) != texts(&self.questions)) {
                    Some((questions, plan)) => Self {
                        questions,
                        round: Round::Translate(plan),
                        ..done
                    },
                    None => done.probing(false, &draft.places, setup),
                }
            }
            Round::Probe { marked: false, .. } => done.probing(true, &draft.places, setup),
            Round::Probe { .. } | Round::Done => done,
        }
    }

    /// Takes one output for each question.
    pub fn answered(&self, outputs: &[Output], setup: &Setup) -> Draft {
        let Segment {
            tokens,
            wrappers,
            is_tangled,
            ..
        } = &*self.segment;
        let mut draft = self.earlier.clone().unwrap_or_default();
        match &self.round {
            Round::Translate(plan) => {
                let new = self.translation(plan, outputs, setup);
                if self.earlier.is_none() || severity(&new.findings) < severity(&draft.findings) {
                    draft = new;
                }
            }
            Round::Probe { marked, wrappers } => {
                for ((&index, question), output) in
                    wrappers.iter().zip(&self.questions).zip(outputs)
                {
                    let tokens = restore::tokens(question, output, setup, &mut Vec::new());
                    let hint = if *marked {
                        Hint::from_marked(&tokens)
                    } else {
                        Some(Hint::from_phrase(&tokens))
                    };
                    draft.hints.extend(hint.map(|hint| (index, hint)));
                }
            }
            Round::Done => return draft,
        }
        draft.places = Placer {
            source: tokens,
            output: &draft.tokens,
            wrappers,
            hints: &draft.hints,
            keeps_order: *is_tangled,
        }
        .place_all();
        draft
    }

    fn translation(&self, plan: &Plan, outputs: &[Output], setup: &Setup) -> Draft {
        let Segment {
            tokens: source,
            small_words,
            ..
        } = &*self.segment;
        let mut draft = Draft::default();
        let mut copied = 0;
        for ((part, question), output) in plan.parts.iter().zip(&self.questions).zip(outputs) {
            draft.tokens.extend_from_slice(&source[copied..part.start]);
            let mut tokens = restore::checked(question, output, setup, &mut draft.findings);
            if plan.rounds_off || part.end < source.len() {
                restore::typography::join(
                    &source[part.clone()],
                    &mut tokens,
                    Language::of(setup.target),
                );
            }
            draft.tokens.extend(tokens);
            copied = part.end;
        }
        draft.tokens.extend_from_slice(&source[copied..]);
        if let Some(small_words) = small_words {
            casing::shout(&mut draft.tokens, small_words);
        }
        draft
    }
}

impl Draft {
    /// `copy` gives bytes of the input.
    pub fn text(&self, segment: &Segment, copy: &dyn Fn(Range<usize>) -> String) -> String {
        match segment.is_copied {
            true => copy(segment.span.clone()),
            false => render(
                self.tokens.clone(),
                &segment.wrappers,
                &self.places,
                &segment.escaper,
                copy,
            ),
        }
    }

    pub fn findings(&self, segment: &Segment) -> Vec<Finding> {
        let unsure = segment
            .wrappers
            .iter()
            .zip(&self.places)
            .filter(|(_, place)| !place.is_sure && !segment.is_copied);
        let moved = unsure.take(MAX_SEARCHED).map(|(wrapper, _)| {
            let words = &segment.tokens[wrapper.tokens.clone()];
            let message = format!(
                "The link or emphasis on {} may be on the wrong words.",
                quoted(
                    text_of(words)
                        .replace(crate::flat::mark::is_any, "…")
                        .trim()
                )
            );
            Finding::new("markup-moved", Verdict::Check, message, span_of(words))
        });
        self.findings.iter().cloned().chain(moved).collect()
    }
}
