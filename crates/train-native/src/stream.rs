//! Translates lines in batches as they arrive, and hands on the results in order.

mod lanes;

use std::collections::VecDeque;
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};
use qhat_core::Model;
use qhat_core::pipeline::{Options, Translation};

use lanes::Lanes;

/// For each lane, the lines that are read but not yet handed on. It keeps batches full, and
/// memory flat.
const WINDOW: usize = 256;

/// `emit` gets each result with its line's number.
pub fn translate(
    model: &Model,
    mut lines: impl Iterator<Item = Result<String>> + Send + 'static,
    options: &Options,
    mut emit: impl FnMut(Translation, usize) -> Result<()>,
) -> Result<()> {
    let mut lanes = Lanes::new(model);
    let window = WINDOW * lanes.count();
    // Waiting for the next line must not hold up the lines that have come.
    let (sender, receiver) = sync_channel(window);
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));

    let (mut open, mut emitted, mut failure) = (VecDeque::new(), 0, None);
    loop {
        while failure.is_none() && open.len() < window {
            let next = match open.is_empty() {
                true => receiver.recv().ok(),
                false => receiver.try_recv().ok(),
            };
            let Some(line) = next else { break };
            let number = emitted + open.len() + 1;
            let submit = |line| {
                lanes
                    .submit(line, options)
                    .with_context(|| format!("line {number}"))
            };
            match line.and_then(submit) {
                Ok(ticket) => open.push_back(ticket),
                // The lines before a bad one are still translated.
                Err(error) => failure = Some(error),
            }
        }
        if open.is_empty() {
            return failure.map_or(Ok(()), Err);
        }
        lanes.advance()?;
        while let Some(result) = open.front().and_then(|ticket| lanes.take(ticket)) {
            open.pop_front();
            emitted += 1;
            emit(result, emitted)?;
        }
    }
}
