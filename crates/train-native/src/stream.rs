//! Translates lines in batches as they arrive, and hands on the results in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};
use qhat_core::backend::has_kernels;
use qhat_core::pipeline::{Event, Options, Translation};
use qhat_core::{Model, Pipeline};
use rayon::prelude::*;

/// For each pipeline, the lines that are read but not yet handed on. It keeps batches full, and
/// memory flat.
const WINDOW: usize = 256;
/// While several pipelines are busy, each takes this many steps before they meet again.
const STEPS_APART: usize = 16;

/// `emit` gets each result with its line's number.
pub fn translate(
    model: &Model,
    mut lines: impl Iterator<Item = Result<String>> + Send + 'static,
    options: &Options,
    mut emit: impl FnMut(Translation, usize) -> Result<()>,
) -> Result<()> {
    // A batch for each thread is faster than threads that share each small product.
    let count = if has_kernels(&model.device) {
        rayon::current_num_threads()
    } else {
        1
    };
    let mut pipelines: Vec<_> = (0..count).map(|_| Pipeline::new(model.clone())).collect();
    // Waiting for the next line must not hold up the lines that have come.
    let (sender, receiver) = sync_channel(WINDOW * count);
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));

    let (mut open, mut done) = (VecDeque::new(), BTreeMap::new());
    let (mut emitted, mut failure) = (0, None);
    loop {
        while failure.is_none() && open.len() < WINDOW * count {
            let next = if open.is_empty() {
                receiver.recv().ok()
            } else {
                receiver.try_recv().ok()
            };
            let Some(line) = next else { break };
            let number = emitted + open.len() + 1;
            let lane = (0..count)
                .min_by_key(|&lane| pipelines[lane].pending())
                .unwrap_or(0);
            let submit = |line| {
                let id = pipelines[lane].submit(line, options.clone());
                id.with_context(|| format!("line {number}"))
            };
            match line.and_then(submit) {
                Ok(id) => open.push_back((lane, id)),
                // The lines before a bad one are still translated.
                Err(error) => failure = Some(error),
            }
        }
        if open.is_empty() {
            return failure.map_or(Ok(()), Err);
        }
        let steps = if count > 1 && open.len() > 1 {
            STEPS_APART
        } else {
            1
        };
        let busy: Vec<_> = pipelines
            .iter_mut()
            .enumerate()
            .filter(|(_, it)| it.pending() > 0)
            .collect();
        let advance = |(lane, pipeline)| Ok((lane, advance(pipeline, steps)?));
        for (lane, events) in busy
            .into_par_iter()
            .map(advance)
            .collect::<Result<Vec<_>>>()?
        {
            for event in events {
                if let Event::Done { id, result } = event {
                    done.insert((lane, id), result);
                }
            }
        }
        while let Some(result) = open.front().and_then(|id| done.remove(id)) {
            open.pop_front();
            emitted += 1;
            emit(result, emitted)?;
        }
    }
}

fn advance(pipeline: &mut Pipeline, steps: usize) -> Result<Vec<Event>> {
    let mut events = vec![];
    for _ in 0..steps {
        events.extend(pollster::block_on(pipeline.step())?);
    }
    Ok(events)
}
