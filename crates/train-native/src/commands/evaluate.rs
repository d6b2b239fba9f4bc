//! `qhat evaluate`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use qhat_core::bundle::Stage;
use qhat_core::pipeline::{Format, Gate, Options};

use super::ModelArguments;
use crate::corpus::read_pairs;
use crate::device::Purpose;
use crate::evaluation::{Report, observe};
use crate::store::write_atomically;

#[derive(Args)]
pub struct Arguments {
    /// Source sentences, one a line, plain or .gz
    #[arg(long = "src", value_name = "FILE")]
    sources: PathBuf,
    /// Their reference translations
    #[arg(long = "ref", value_name = "FILE")]
    references: PathBuf,
    /// The folder for report.json and report.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The width of the search, from 1 (greedy) to 16
    #[arg(long, value_name = "N", default_value_t = 1)]
    beam: usize,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(
    Arguments {
        sources,
        references,
        out,
        beam,
        model,
    }: Arguments,
) -> Result<()> {
    let options = Options {
        gate: Gate::Warn,
        format: Format::Line,
        beam,
        ..Options::default()
    };
    options.validate()?;
    let pairs = read_pairs(&sources, &references)?;
    ensure!(!pairs.is_empty(), "{} has no sentences", sources.display());
    let (folder, model) = model.open(Purpose::Translating, &[Stage::Encoder, Stage::Decoder])?;
    let q = folder.manifest()?.targets[&model.to]
        .predictor
        .as_ref()
        .map(|predictor| predictor.record.q);

    let report = Report::new(&observe(&pairs, &model, &options)?, q);
    write_atomically(
        &out.join("report.json"),
        &serde_json::to_vec_pretty(&report)?,
    )?;
    write_atomically(&out.join("report.html"), report.to_html().as_bytes())?;
    Ok(write!(stdout(), "{}", report.to_text())?)
}
