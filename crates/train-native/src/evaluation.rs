//! How good a bundle's translations are, and how well each indicator of quality ranks them.

mod cascade;
mod gate;
mod highlights;
mod indicator;
mod observe;
mod plot;
mod render;
mod report;

use std::path::Path;

use anyhow::Result;
use qhat_core::Model;
use serde::Serialize;

use crate::corpus::Pair;
use crate::store::{write_atomically, write_json_lines};
pub use cascade::cascade;
pub use indicator::{Estimate, Indicator};
pub use observe::{Observation, Search, reference_scores};
pub use render::Table;
pub use report::Report;

/// A model's run on a test set.
pub struct Evaluation {
    pub report: Report,
    pub observations: Vec<Observation>,
}

impl Evaluation {
    pub fn new(pairs: &[Pair], model: &Model, search: Search) -> Result<Self> {
        let (observations, seconds) = observe::observe(pairs, model, search)?;
        Ok(Self {
            report: Report::new(&observations, seconds, model),
            observations,
        })
    }

    /// The report, and beside it each sentence's own figures.
    pub fn write(&self, out: &Path) -> Result<()> {
        write_json_lines(&out.join("sentences.jsonl"), &self.observations)?;
        let curves = plot::curves(&self.report.indicators);
        write_atomically(&out.join("curves.svg"), curves.as_bytes())?;
        self.write_report(out)
    }

    /// It holds none of the test set's text.
    pub fn write_report(&self, out: &Path) -> Result<()> {
        write_report(out, &self.report, "qhat evaluation", &self.report.to_html())
    }
}

/// Writes `report.json`, and `report.html` around this markup.
pub fn write_report(out: &Path, figures: &impl Serialize, title: &str, body: &str) -> Result<()> {
    write_atomically(
        &out.join("report.json"),
        &serde_json::to_vec_pretty(figures)?,
    )?;
    write_atomically(
        &out.join("report.html"),
        render::page(title, body).as_bytes(),
    )
}
