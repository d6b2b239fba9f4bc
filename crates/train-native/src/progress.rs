//! Progress and warnings, on standard error.

use std::fmt::Display;
use std::io::{Write, stderr};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
