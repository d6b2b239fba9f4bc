//! `qhat evaluate`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use qhat_core::bundle::Stage;
use qhat_core::pipeline::{Format, Gate, Options};

use super::ModelArguments;
use crate::corpus::CorpusArguments;
use crate::device::Purpose;
use crate::evaluation::{Report, observe};
use crate::store::write_atomically;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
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
        corpus,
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
    let (folder, model) = model.open(Purpose::Translating, &[Stage::Encoder, Stage::Decoder])?;
    let pairs = corpus.corpus([&model.from, &model.to])?.read()?;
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
