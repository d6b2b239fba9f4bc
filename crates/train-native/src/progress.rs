//! Progress and warnings, on standard error.

use std::fmt::Display;
use std::io::{Write, stderr};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// A closed standard error is no reason to stop working.
pub fn note(message: impl Display) {
    let _ = stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn bytes(label: &str, total: u64) -> ProgressBar {
    bar(
        label,
        total,
        "{msg} {wide_bar} {decimal_bytes} of {decimal_total_bytes}, {eta} left",
    )
}

pub fn items(label: &str, total: usize) -> ProgressBar {
    bar(
        label,
        total as u64,
        "{msg} {wide_bar} {pos} of {len}, {eta} left",
    )
}

/// Drawn only on a terminal.
fn bar(label: &str, total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// How fast training goes, and how long it has left: as a bar, or in a log a line each minute.
pub struct Pace {
    bar: ProgressBar,
    first_step: usize,
    tokens: usize,
    lines: u64,
}

impl Pace {
    pub fn new(done: usize, steps: usize) -> Self {
        let bar = bar("", steps as u64, "{wide_bar} {msg}").with_position(done as u64);
        Self {
            bar,
            first_step: done,
            tokens: 0,
            lines: 0,
        }
    }

    pub fn step(&mut self, tokens: usize) {
        self.tokens += tokens;
        self.bar.inc(1);
        let (done, steps, elapsed) = (
            self.bar.position(),
            self.bar.length().unwrap_or(0),
            self.bar.elapsed(),
        );
        let left = elapsed.mul_f64((steps - done) as f64 / (done - self.first_step as u64) as f64);
        let speed = self.tokens as f64 / elapsed.as_secs_f64();
        let message = format!(
            "step {done} of {steps}, {speed:.0} tokens/s, {} left",
            HumanDuration(left)
        );
        if self.bar.is_hidden() && elapsed.as_secs() >= 10 + 60 * self.lines {
            self.lines += 1;
            note(&message);
        }
        self.bar.set_message(message);
    }

    /// Hides the bar while `work` writes notes.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }
}
