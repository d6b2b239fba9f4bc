//! The rounds of decoding that one segment goes through.
//!
//! Most segments need one. A lost stand-in or a miscopied number gets further tries, and markup
//! whose place is unclear gets probes: its words alone, and then the sentence with them marked.

use std::ops::Range;
use std::sync::Arc;

use crate::checks::numbers;
use crate::finding::{quoted, severity};
use crate::language::Language;
use crate::markup::hints::{Hint, MARKERS};
use crate::markup::placement::{MAX_SEARCHED, MAX_SEARCHED_TOKENS, Place, Placer};
use crate::markup::render::render;
use crate::protect::stand_ins::{LOST, Masked, Style};
use crate::segment::Segment;
use crate::token::{Kind, Token, span_of, text_of};
use crate::{Finding, Output, Setup, Verdict, casing, restore};

#[derive(Clone, Debug)]
enum Round {
    /// With the stand-in style of this number, and the numbers at these input bytes kept.
    Translate {
        style: usize,
        guarded: Vec<Range<usize>>,
    },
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

fn masked(tokens: Vec<Token>, style: usize, setup: &Setup) -> Masked {
    Masked::new(tokens, || Style::for_attempt(style, setup.vocabulary))
}

impl Attempt {
    pub fn first(segment: Segment, setup: &Setup) -> Self {
        let done = Self {
            segment: Arc::new(segment),
            questions: Vec::new(),
            round: Round::Done,
            earlier: None,
        };
        done.translating(0, Vec::new(), setup)
    }

    pub fn translates(&self) -> bool {
        matches!(self.round, Round::Translate { .. })
    }

    fn translating(self, style: usize, guarded: Vec<Range<usize>>, setup: &Setup) -> Self {
        let languages = [setup.source, setup.target].map(Language::of);
        let question = |part: &Range<usize>| {
            let mut tokens = self.segment.tokens[part.clone()].to_vec();
            // A piece of a sentence is translated best when it opens like a whole one.
            if self.segment.parts.len() > 1 && tokens[0].is_lettered() {
                tokens[0].text = casing::capitalised(&tokens[0].text);
            }
            tokens
                .iter_mut()
                .filter(|token| guarded.contains(&token.span))
                .for_each(|token| numbers::guard(token, languages));
            masked(tokens, style, setup)
        };
        Self {
            questions: self.segment.parts.iter().map(question).collect(),
            round: Round::Translate { style, guarded },
            ..self
        }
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
            let asked = match marked {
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
            (own.len() <= MAX_SEARCHED_TOKENS).then(|| (index, masked(asked, 0, setup)))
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
            Round::Translate { style, guarded } => {
                let has_lost = draft.findings.iter().any(|finding| finding.code == LOST);
                let style = style + usize::from(has_lost);
                let guarded = if guarded.is_empty() {
                    numbers::miscopied(&draft.findings).collect()
                } else {
                    guarded.clone()
                };
                let again = done.clone().translating(style, guarded, setup);
                let is_new = again
                    .questions
                    .iter()
                    .zip(&self.questions)
                    .any(|(new, old)| new.text != old.text);
                if is_new && Style::for_attempt(style, setup.vocabulary).is_some() {
                    again
                } else {
                    done.probing(false, &draft.places, setup)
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
            Round::Translate { .. } => {
                let new = self.translation(outputs, setup);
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

    fn translation(&self, outputs: &[Output], setup: &Setup) -> Draft {
        let Segment {
            tokens: source,
            parts,
            small_words,
            ..
        } = &*self.segment;
        let mut draft = Draft::default();
        let mut copied = 0;
        for ((part, question), output) in parts.iter().zip(&self.questions).zip(outputs)
        {
            draft.tokens.extend_from_slice(&source[copied..part.start]);
            let mut tokens = restore::checked(question, output, setup, &mut draft.findings);
            if parts.len() > 1 || part.end < source.len() {
                restore::typography::join(&source[part.clone()], &mut tokens, Language::of(setup.target));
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
