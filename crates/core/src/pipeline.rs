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

mod attempt;
mod cache;
mod gate;
mod job;
mod offsets;
mod options;
mod request;
mod result;
mod stages;
mod words;

use std::collections::{BTreeMap, VecDeque};

use crate::search::Batch;
use crate::{Model, Result};
use cache::Cache;
pub use options::{Gate, Offsets, Options};
pub use qhat_text::{Format, Verdict};
use request::Request;
pub use result::{Decoded, Event, Reason, RequestId, Sentence, Status, Translation};
use stages::Task;

pub struct Pipeline {
    model: Model,
    requests: BTreeMap<RequestId, Request>,
    /// Requests that may have work to admit. They take turns, so none waits for a long one.
    turns: VecDeque<RequestId>,
    /// Dropped when it empties, which frees its cache.
    batch: Option<Batch<Task>>,
    cache: Cache,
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
            cache: Cache::default(),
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
            batch.retain(|task| task.id != id);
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
