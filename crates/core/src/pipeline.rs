//! The one way from text to a result.
//!
//! ```text
//! text ─ split ─ protect ─ tokenise ─ encode ─ predict q̂ ─ gate ─┬─ decode ─ restore ─ check ─ result
//!                                                                └─ withhold, with reasons ──── result
//! ```
//!
//! It runs in steps. Each admits waiting sentences while the batch has room, and advances the
//! batch by one token. Requests join and leave between steps, which gives streaming, batching and
//! cancelling by one mechanism.

mod gate;
mod job;
mod offsets;
mod options;
mod request;
mod result;

use std::collections::{BTreeMap, VecDeque};

use crate::backend::has_kernels;
use crate::search::{Batch, Beam};
use crate::{Model, Result};
pub use options::{Gate, Offsets, Options};
pub use qhat_text::{Format, Verdict};
use request::{Part, Request};
pub use result::{Event, Reason, RequestId, Sentence, Status, Translation};

/// How much one step takes on.
struct Limits {
    /// Hypotheses decoded together.
    rows: usize,
    /// Once this many source tokens are admitted, no more are.
    tokens: usize,
}

/// Enough to multiply at full speed, and few enough to be interrupted soon.
const CPU_LIMITS: Limits = Limits {
    rows: 30,
    tokens: 96,
};
const GPU_LIMITS: Limits = Limits {
    rows: 128,
    tokens: 1024,
};
/// Bounds a step over text that needs no model at all.
const MAX_TURNS: usize = 256;

pub struct Pipeline {
    model: Model,
    requests: BTreeMap<RequestId, Request>,
    /// Requests that may have work to admit. They take turns, so none waits for a long one.
    turns: VecDeque<RequestId>,
    /// Dropped when it empties, which frees its cache.
    batch: Option<Batch<(RequestId, Part)>>,
    next_id: RequestId,
    decoder_steps: u64,
}

impl Pipeline {
    pub fn new(model: Model) -> Self {
        Self {
            model,
            requests: BTreeMap::new(),
            turns: VecDeque::new(),
            batch: None,
            next_id: 0,
            decoder_steps: 0,
        }
    }

    /// Replaces the model with the same one, once more of it has been loaded.
    pub fn set_model(&mut self, model: Model) {
        self.model = model;
    }

    /// Queues a text. Its events come from later steps.
    pub fn submit(&mut self, text: String, options: Options) -> Result<RequestId> {
        options.validate()?;
        if !options.assess_only {
            self.model.decoder()?;
        }
        let id = self.next_id;
        self.requests
            .insert(id, Request::new(text, options, &self.model)?);
        self.turns.push_back(id);
        self.next_id = id.wrapping_add(1);
        Ok(id)
    }

    /// Forgets a request. No more events come for it.
    pub fn cancel(&mut self, id: RequestId) {
        if self.requests.remove(&id).is_some()
            && let Some(batch) = &mut self.batch
        {
            batch.retain(|&(owner, _)| owner != id);
        }
        self.batch.take_if(|batch| batch.is_empty());
    }

    /// Requests that are not done.
    pub fn pending(&self) -> usize {
        self.requests.len()
    }

    /// How often the decoder has run.
    pub fn decoder_steps(&self) -> u64 {
        self.decoder_steps
    }

    /// Does a little work. An error ends every request, and leaves the pipeline ready for more.
    pub async fn step(&mut self) -> Result<Vec<Event>> {
        let mut touched = vec![];
        let outcome = async {
            self.admit(&mut touched).await?;
            self.decode(&mut touched).await
        };
        if let Err(error) = outcome.await {
            (self.requests, self.turns, self.batch) = Default::default();
            return Err(error);
        }
        Ok(self.collect_events(touched))
    }

    /// Runs one text through a pipeline that has no other request.
    pub async fn run(&mut self, text: String, options: Options) -> Result<Translation> {
        assert_eq!(
            self.pending(),
            0,
            "the events of other requests would be lost"
        );
        self.submit(text, options)?;
        loop {
            if let Some(Event::Done { result, .. }) = self.step().await?.pop() {
                return Ok(result);
            }
        }
    }

    /// Encodes waiting parts, predicts their quality, and starts a search for those that pass.
    async fn admit(&mut self, touched: &mut Vec<RequestId>) -> Result<()> {
        let parts = self.take_waiting(touched);
        if parts.is_empty() {
            return Ok(());
        }
        let model = &self.model;
        let sources: Vec<&[u32]> = parts.iter().map(|(_, _, tokens)| &tokens[..]).collect();
        let encoding = model.encoder.encode(&sources);
        let q_hats = match &model.predictor {
            Some((predictor, _)) => predictor.predict(&encoding).await?,
            None => vec![],
        };

        let (mut passed, mut beams) = (vec![], vec![]);
        for (at, &(id, part, ref tokens)) in parts.iter().enumerate() {
            let request = self.requests.get_mut(&id).expect("a part has a request");
            if request.encoded(part, q_hats.get(at).copied(), model) {
                passed.push(at);
                beams.push((
                    (id, part),
                    Beam::new(tokens, request.beam(), model.end_token),
                ));
            }
        }
        if !passed.is_empty() {
            let decoder = model.decoder()?;
            let batch = self
                .batch
                .get_or_insert_with(|| Batch::new(decoder.clone()));
            batch.add(&encoding.select(&passed), beams);
        }
        Ok(())
    }

    /// The parts that there is room for, with their tokens, from each request in turn.
    fn take_waiting(&mut self, touched: &mut Vec<RequestId>) -> Vec<(RequestId, Part, Vec<u32>)> {
        let limits = if has_kernels(&self.model.device) {
            CPU_LIMITS
        } else {
            GPU_LIMITS
        };
        let (mut rows, mut tokens) = (self.batch.as_ref().map_or(0, Batch::rows), 0);
        let mut parts = vec![];
        while rows < limits.rows
            && tokens < limits.tokens
            && touched.len() < MAX_TURNS
            && let Some(id) = self.turns.pop_front()
        {
            let Some(request) = self.requests.get_mut(&id) else {
                continue;
            };
            touched.push(id);
            if let Some((part, source)) = request.next_part(&self.model) {
                (rows, tokens) = (rows + request.beam(), tokens + source.len());
                parts.push((id, part, source));
            }
            if request.keeps_turn() {
                self.turns.push_back(id);
            }
        }
        parts
    }

    async fn decode(&mut self, touched: &mut Vec<RequestId>) -> Result<()> {
        let Some(batch) = &mut self.batch else {
            return Ok(());
        };
        self.decoder_steps += 1;
        for ((id, part), hypothesis, ending) in batch.step().await? {
            let request = self.requests.get_mut(&id).expect("a search has a request");
            request.decoded(part, hypothesis, ending, &self.model);
            touched.push(id);
        }
        self.batch.take_if(|batch| batch.is_empty());
        Ok(())
    }

    fn collect_events(&mut self, touched: Vec<RequestId>) -> Vec<Event> {
        let mut events = vec![];
        for id in touched {
            let Some(request) = self.requests.get_mut(&id) else {
                continue;
            };
            events.extend(
                request
                    .take_ready()
                    .into_iter()
                    .map(|sentence| Event::Sentence { id, sentence }),
            );
            if request.wants_new_turn() {
                self.turns.push_back(id);
            } else if request.is_done() {
                let done = self.requests.remove(&id).map(Request::into_result);
                events.extend(done.map(|result| Event::Done { id, result }));
            }
        }
        events
    }
}
