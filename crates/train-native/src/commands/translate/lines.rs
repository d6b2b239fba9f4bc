//! `--lines`: translates lines in batches as they arrive, and prints them in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::sync_channel;

use anyhow::{Context, Result};
use qhat_core::Pipeline;
use qhat_core::pipeline::{Event, Options};

use super::Printer;

/// Lines that are read but not yet printed. It keeps batches full, and memory flat.
const WINDOW: usize = 512;

pub fn run(
    mut pipeline: Pipeline,
    mut lines: impl Iterator<Item = Result<String>> + Send + 'static,
    options: &Options,
    printer: Printer,
) -> Result<()> {
    // Waiting for the next line must not hold up the lines that have come.
    let (sender, receiver) = sync_channel(WINDOW);
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));

    let (mut unprinted, mut done) = (VecDeque::new(), BTreeMap::new());
    let (mut printed, mut failure) = (0, None);
    loop {
        while failure.is_none() && unprinted.len() < WINDOW {
            let next = if unprinted.is_empty() {
                receiver.recv().ok()
            } else {
                receiver.try_recv().ok()
            };
            let Some(line) = next else { break };
            let number = printed + unprinted.len() + 1;
            match line.and_then(|line| {
                pipeline
                    .submit(line, options.clone())
                    .with_context(|| format!("line {number}"))
            }) {
                Ok(id) => unprinted.push_back(id),
                // The lines before a bad one are still printed.
                Err(error) => failure = Some(error),
            }
        }
        if unprinted.is_empty() {
            return failure.map_or(Ok(()), Err);
        }
        for event in pollster::block_on(pipeline.step())? {
            if let Event::Done { id, result } = event {
                done.insert(id, result);
            }
        }
        while let Some(result) = unprinted.front().and_then(|id| done.remove(id)) {
            unprinted.pop_front();
            printed += 1;
            printer.print_line(&result, printed)?;
        }
    }
}
