//! Translates lines in batches as they arrive, and hands on the results in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};
use qhat_core::Pipeline;
use qhat_core::pipeline::{Event, Options, Translation};

/// Lines that are read but not yet handed on. It keeps batches full, and memory flat.
const WINDOW: usize = 512;

/// `emit` gets each result with its line's number.
pub fn translate(
    mut pipeline: Pipeline,
    mut lines: impl Iterator<Item = Result<String>> + Send + 'static,
    options: &Options,
    mut emit: impl FnMut(Translation, usize) -> Result<()>,
) -> Result<()> {
    // Waiting for the next line must not hold up the lines that have come.
    let (sender, receiver) = sync_channel(WINDOW);
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));

    let (mut open, mut done) = (VecDeque::new(), BTreeMap::new());
    let (mut emitted, mut failure) = (0, None);
    loop {
        while failure.is_none() && open.len() < WINDOW {
            let next = if open.is_empty() {
                receiver.recv().ok()
            } else {
                receiver.try_recv().ok()
            };
            let Some(line) = next else { break };
            let number = emitted + open.len() + 1;
            match line.and_then(|line| {
                pipeline
                    .submit(line, options.clone())
                    .with_context(|| format!("line {number}"))
            }) {
                Ok(id) => open.push_back(id),
                // The lines before a bad one are still translated.
                Err(error) => failure = Some(error),
            }
        }
        if open.is_empty() {
            return failure.map_or(Ok(()), Err);
        }
        for event in pollster::block_on(pipeline.step())? {
            if let Event::Done { id, result } = event {
                done.insert(id, result);
            }
        }
        while let Some(result) = open.front().and_then(|id| done.remove(id)) {
            open.pop_front();
            emitted += 1;
            emit(result, emitted)?;
        }
    }
}
