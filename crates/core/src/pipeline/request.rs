//! One text on its way through the pipeline. Its sentences are prepared only as there is room.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use qhat_text::{Document, Ending, Verdict};

use super::job::{Job, Next};
use super::offsets::Utf16Cursor;
use super::{Offsets, Options, Sentence, Status, Translation};
use crate::quality::Forecast;
use crate::search::Hypothesis;
use crate::{Model, Result};

/// What the model reads at once: a sentence, or a piece of a very long one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part {
    sentence: usize,
    piece: usize,
}

pub(super) struct Request {
    document: Document,
    spans: Vec<Range<usize>>,
    options: Options,
    /// How many sentences have been prepared.
    started: usize,
    jobs: BTreeMap<usize, Job>,
    waiting: VecDeque<Part>,
    /// Sentences that finished before an earlier one did.
    early: BTreeMap<usize, Sentence>,
    sentences: Vec<Sentence>,
    cursor: Utf16Cursor,
    /// Whether the pipeline has it in its queue of turns.
    has_turn: bool,
}

impl Request {
    pub fn new(text: String, options: Options, model: &Model) -> Result<Self> {
        let document = Document::parse(text, options.format, &model.from)?.share(options.share);
        Ok(Self {
            spans: document.spans().collect(),
            document,
            options,
            started: 0,
            jobs: BTreeMap::new(),
            waiting: VecDeque::new(),
            early: BTreeMap::new(),
            sentences: vec![],
            cursor: Utf16Cursor::default(),
            has_turn: true,
        })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// A part to encode, with its tokens. None may only mean that one sentence needed no model.
    pub fn next_part(&mut self, model: &Model) -> Option<(Part, Vec<u32>)> {
        if self.waiting.is_empty() && self.started < self.spans.len() {
            self.start_sentence(model);
        }
        let part = self.waiting.pop_front()?;
        Some((
            part,
            model.source_tokens(&self.jobs[&part.sentence].parts()[part.piece]),
        ))
    }

    /// Takes an encoded part's forecast, and says whether to decode the part now.
    pub fn encoded(&mut self, part: Part, forecast: Option<Forecast>, model: &Model) -> bool {
        let job = self.jobs.get_mut(&part.sentence).expect("a part has a job");
        if job.is_assessed() {
            return true;
        }
        let next = job.assessed((part.piece, forecast), &self.options, model);
        let passed = matches!(next, Next::Decode);
        self.follow(next, part.sentence, Some(part), model);
        passed
    }

    pub fn decoded(&mut self, part: Part, hypothesis: Hypothesis, ending: Ending, model: &Model) {
        let job = self.jobs.get_mut(&part.sentence).expect("a part has a job");
        let next = job.decoded((part.piece, (hypothesis, ending)), &self.options, model);
        self.follow(next, part.sentence, None, model);
    }

    /// After a turn: whether there is work for another.
    pub fn keeps_turn(&mut self) -> bool {
        self.has_turn = !self.waiting.is_empty() || self.started < self.spans.len();
        self.has_turn
    }

    /// Whether work has come up since the request last had none.
    pub fn wants_new_turn(&mut self) -> bool {
        !self.has_turn && self.keeps_turn()
    }

    /// The sentences that have come next in order since the last call.
    pub fn take_ready(&mut self) -> Vec<Sentence> {
        let first = self.sentences.len();
        while let Some(mut sentence) = self.early.remove(&self.sentences.len()) {
            if self.options.offsets == Offsets::Utf16 {
                self.cursor.convert(self.document.input(), &mut sentence);
            }
            self.sentences.push(sentence);
        }
        self.sentences[first..].to_vec()
    }

    pub fn is_done(&self) -> bool {
        self.sentences.len() == self.spans.len()
    }

    pub fn into_result(self) -> Translation {
        let Self {
            document,
            sentences,
            ..
        } = self;
        let translations: Vec<_> = sentences
            .iter()
            .map(|sentence| sentence.translation.as_deref())
            .collect();
        let verdict = sentences
            .iter()
            .map(|sentence| sentence.verdict)
            .max()
            .unwrap_or(Verdict::Good);
        Translation {
            text: document.assemble(&translations),
            verdict,
            sentences,
        }
    }

    fn start_sentence(&mut self, model: &Model) {
        let (sentence, setup) = (self.started, model.setup(&self.options.terms));
        self.started += 1;
        let mut job = Job::new(self.document.prepare(sentence, &setup));
        if job.parts().is_empty() {
            let source = &self.document.input()[self.spans[sentence].clone()];
            let status = job.skip_model(source, &self.options, model);
            self.finish(sentence, job, status, model);
        } else {
            self.jobs.insert(sentence, job);
            self.queue_parts(sentence, None);
        }
    }

    /// `in_hand` is a part that the pipeline has just encoded, and need not encode again.
    fn follow(&mut self, next: Next, sentence: usize, in_hand: Option<Part>, model: &Model) {
        match next {
            Next::Wait => {}
            Next::Decode => self.queue_parts(sentence, in_hand),
            Next::Finish(status) => {
                let job = self.jobs.remove(&sentence).expect("a job finishes once");
                self.finish(sentence, job, status, model);
            }
        }
    }

    fn queue_parts(&mut self, sentence: usize, except: Option<Part>) {
        let parts = (0..self.jobs[&sentence].parts().len()).map(|piece| Part { sentence, piece });
        self.waiting
            .extend(parts.filter(|&part| Some(part) != except));
    }

    fn finish(&mut self, sentence: usize, job: Job, status: Status, model: &Model) {
        let span = self.spans[sentence].clone();
        self.early.insert(
            sentence,
            job.into_sentence((self.document.input(), span), status, &self.options, model),
        );
    }
}
