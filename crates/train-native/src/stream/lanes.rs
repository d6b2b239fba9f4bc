//! A pipeline for each thread, which is faster than threads that share each small product.

use std::collections::BTreeMap;

use qhat_core::backend::has_kernels;
use qhat_core::pipeline::{Event, Options, RequestId, Translation};
use qhat_core::{Model, Pipeline, Result};
use rayon::prelude::*;

/// While several pipelines are busy, each takes this many steps before they meet again.
const STEPS_APART: usize = 16;

/// A request, and the pipeline that has it.
pub type Ticket = (usize, RequestId);

pub struct Lanes {
    pipelines: Vec<Pipeline>,
    done: BTreeMap<Ticket, Translation>,
}

impl Lanes {
    pub fn new(model: &Model) -> Self {
        let count = match has_kernels(&model.device) {
            true => rayon::current_num_threads(),
            false => 1,
        };
        Self {
            pipelines: (0..count).map(|_| Pipeline::new(model.clone())).collect(),
            done: BTreeMap::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.pipelines.len()
    }

    /// Gives the text to the pipeline that has the least to do.
    pub fn submit(&mut self, text: String, options: &Options) -> Result<Ticket> {
        let lanes = self.pipelines.iter_mut().enumerate();
        let (lane, pipeline) = lanes
            .min_by_key(|(_, it)| it.pending())
            .expect("there is a lane");
        Ok((lane, pipeline.submit(text, options.clone())?))
    }

    pub fn advance(&mut self) -> Result<()> {
        let lanes = self.pipelines.iter_mut().enumerate();
        let busy: Vec<_> = lanes.filter(|(_, it)| it.pending() > 0).collect();
        let steps = if busy.len() > 1 { STEPS_APART } else { 1 };
        let run = |(lane, pipeline): (usize, &mut Pipeline)| {
            let mut done = vec![];
            for _ in 0..steps {
                for event in pollster::block_on(pipeline.step())? {
                    if let Event::Done { id, result } = event {
                        done.push(((lane, id), result));
                    }
                }
            }
            Ok(done)
        };
        let done: Vec<_> = busy.into_par_iter().map(run).collect::<Result<_>>()?;
        self.done.extend(done.into_iter().flatten());
        Ok(())
    }

    /// None until it is ready.
    pub fn take(&mut self, ticket: &Ticket) -> Option<Translation> {
        self.done.remove(ticket)
    }
}
