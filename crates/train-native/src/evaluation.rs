//! How good a bundle's translations are, and how well each indicator of quality ranks them.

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
use qhat_core::quality::Spread;

use crate::corpus::Pair;
use crate::store::{write_atomically, write_json_lines};
pub use indicator::{Estimate, Indicator};
pub use observe::{Observation, Search, reference_scores};
pub use render::{Table, page};
pub use report::Report;

/// Runs the model on a test set, and writes its report into `out`. `q` is the predictor's own
/// definition of it, if the model has a predictor.
pub fn evaluate(
    pairs: &[Pair],
    model: &Model,
    search: Search,
    q: Option<Spread>,
    out: &Path,
) -> Result<(Report, Vec<Observation>)> {
    let (observations, seconds) = observe::observe(pairs, model, search, q)?;
    let report = Report::new(&observations, seconds, model);
    write_json_lines(&out.join("sentences.jsonl"), &observations)?;
    write_atomically(
        &out.join("curves.svg"),
        plot::curves(&report.indicators).as_bytes(),
    )?;
    write_atomically(
        &out.join("report.json"),
        &serde_json::to_vec_pretty(&report)?,
    )?;
    write_atomically(
        &out.join("report.html"),
        page("qhat evaluation", &report.to_html()).as_bytes(),
    )?;
    Ok((report, observations))
}
