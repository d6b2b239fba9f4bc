//! The rounds of decoding that one segment goes through.
//!
//! Most segments need one. A fault that another [`Plan`] may avoid gets further tries, and markup
//! whose place is unclear gets each kind of [`Probe`] in turn.

use std::sync::Arc;

use crate::draft::Draft;
use crate::finding::severity;
use crate::markup::placement::MAX_SEARCHED;
use crate::markup::probe::Probe;
use crate::plan::Plan;
use crate::protect::stand_ins::Masked;
use crate::segment::Segment;
use crate::{Output, Setup, restore};

#[derive(Clone, Debug)]
enum Round {
    Translate(Plan),
    /// For the wrappers with these indices.
    Probe(Probe, Vec<usize>),
    Done,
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

    /// Takes one output for each question.
    pub fn answered(&self, outputs: &[Output], setup: &Setup) -> Draft {
        let answers = self.questions.iter().zip(outputs);
        let mut draft = self.earlier.clone().unwrap_or_default();
        match &self.round {
            Round::Translate(plan) => {
                let new = Draft::new(&self.segment, plan, answers, setup);
                if self.earlier.is_none() || severity(&new.faults) < severity(&draft.faults) {
                    draft = new;
                }
            }
            Round::Probe(probe, wrappers) => {
                for (&wrapper, (question, output)) in wrappers.iter().zip(answers) {
                    let answer = restore::tokens(question, output, setup, &mut Vec::new());
                    draft
                        .hints
                        .extend(probe.hint(&answer).map(|hint| (wrapper, hint)));
                }
            }
            Round::Done => return draft,
        }
        draft.place_markup(&self.segment);
        draft
    }

    /// The round after this one, which gave `draft`. It has no questions when all is done.
    pub fn next(&self, draft: &Draft, setup: &Setup) -> Self {
        let (round, questions) = match &self.round {
            Round::Translate(plan) => {
                let again = self.again(plan, draft, setup);
                again.unwrap_or_else(|| self.probe(Probe::Phrase, draft, setup))
            }
            Round::Probe(Probe::Phrase, _) => self.probe(Probe::Marked, draft, setup),
            Round::Probe(Probe::Marked, _) | Round::Done => (Round::Done, Vec::new()),
        };
        Self {
            segment: self.segment.clone(),
            questions,
            round,
            earlier: Some(draft.clone()),
        }
    }

    /// Another translation, if the faults of `draft` call for other questions.
    fn again(&self, plan: &Plan, draft: &Draft, setup: &Setup) -> Option<(Round, Vec<Masked>)> {
        let plan = plan.amended(&self.segment, &draft.faults, setup)?;
        let questions = plan.questions(&self.segment, setup);
        let [old, new] =
            [&self.questions, &questions].map(|asked| asked.iter().map(|question| &question.text));
        old.ne(new).then_some((Round::Translate(plan), questions))
    }

    fn probe(&self, probe: Probe, draft: &Draft, setup: &Setup) -> (Round, Vec<Masked>) {
        let ask = |wrapper| {
            let question = probe.question(&self.segment, wrapper)?;
            Some((wrapper, Masked::new(question, 0, setup)))
        };
        let searched = draft.unplaced().filter(|&wrapper| wrapper < MAX_SEARCHED);
        let (wrappers, questions) = searched.filter_map(ask).unzip();
        (Round::Probe(probe, wrappers), questions)
    }
}
