//! The two halves of a step: admitting sentences through the gate, and decoding one token.

use super::cache::{Known, Search};
use super::request::Part;
use super::{Pipeline, RequestId};
use crate::Result;
use crate::backend::has_kernels;
use crate::search::Batch;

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

/// One source for the model, and whose it is.
pub(super) struct Task {
    pub id: RequestId,
    part: Part,
    source: Vec<u32>,
}

impl Pipeline {
    /// Encodes waiting parts, predicts their quality, and starts a search for those that pass.
    /// Like [`Self::decode`], it adds the requests that may have news to `touched`.
    pub(super) async fn admit(&mut self, touched: &mut Vec<RequestId>) -> Result<()> {
        let tasks = self.take_waiting(touched);
        if tasks.is_empty() {
            return Ok(());
        }
        let model = &self.model;
        let encoding = model.encoder.encode(
            &tasks
                .iter()
                .map(|task| &task.source[..])
                .collect::<Vec<_>>(),
        );
        let forecasts = match model.predictor.as_ref().map(|it| &it.network) {
            Some(network) => network.predict(network.features(&encoding)).await?,
            None => vec![],
        };

        let (mut passed, mut searches) = (vec![], vec![]);
        for (at, task) in tasks.into_iter().enumerate() {
            let forecast = forecasts.get(at).cloned();
            let request = self
                .requests
                .get_mut(&task.id)
                .expect("a task has a request");
            if request.options().cache && self.cache.get(&task.source).is_none() {
                let (forecast, search) = (forecast.clone(), None);
                self.cache
                    .insert(task.source.clone(), Known { forecast, search });
            }
            if request.encoded(task.part, forecast, model) {
                let beam = model.beam(&task.source, request.options().beam);
                passed.push(at);
                searches.push((task, beam));
            }
        }
        if !passed.is_empty() {
            let decoder = model.decoder()?;
            let batch = self
                .batch
                .get_or_insert_with(|| Batch::new(decoder.clone()));
            batch.add(&encoding.select(&passed), searches);
        }
        Ok(())
    }

    pub(super) async fn decode(&mut self, touched: &mut Vec<RequestId>) -> Result<()> {
        let Some(batch) = &mut self.batch else {
            return Ok(());
        };
        self.decoder_steps += 1;
        for (task, hypothesis, ending) in batch.step().await? {
            let request = self
                .requests
                .get_mut(&task.id)
                .expect("a task has a request");
            if request.options().cache
                && let Some(known) = self.cache.get(&task.source)
            {
                let text = self.model.text_tokens(task.source.len());
                known.search = Some(Search::new(
                    request.options().beam,
                    &hypothesis,
                    ending,
                    text,
                ));
            }
            request.decoded(task.part, hypothesis, ending, &self.model);
            touched.push(task.id);
        }
        self.batch.take_if(|batch| batch.is_empty());
        Ok(())
    }

    /// The tasks that there is room for, from each request in turn.
    fn take_waiting(&mut self, touched: &mut Vec<RequestId>) -> Vec<Task> {
        let limits = if has_kernels(&self.model.device) {
            CPU_LIMITS
        } else {
            GPU_LIMITS
        };
        let (mut rows, mut tokens) = (self.batch.as_ref().map_or(0, Batch::rows), 0);
        let mut tasks = vec![];
        while rows < limits.rows
            && tokens < limits.tokens
            && touched.len() < MAX_TURNS
            && let Some(id) = self.turns.pop_front()
        {
            touched.push(id);
            if let Some(task) = self.next_task(id) {
                rows += self.requests[&id].options().beam;
                tokens += task.source.len();
                tasks.push(task);
            }
            if self
                .requests
                .get_mut(&id)
                .is_some_and(|request| request.keeps_turn())
            {
                self.turns.push_back(id);
            }
        }
        tasks
    }

    /// A request's next part, unless the cache has all that it needs.
    fn next_task(&mut self, id: RequestId) -> Option<Task> {
        let request = self.requests.get_mut(&id)?;
        let (part, source) = request.next_part(&self.model)?;
        let beam = request.options().beam;
        if request.options().cache
            && let Some(known) = self.cache.get(&source)
        {
            if !request.encoded(part, known.forecast.clone(), &self.model) {
                return None;
            }
            if let Some(search) = known.search.as_ref().filter(|it| it.width == beam) {
                let (hypothesis, ending) = search.found(source.len());
                request.decoded(part, hypothesis, ending, &self.model);
                return None;
            }
        }
        Some(Task { id, part, source })
    }
}
