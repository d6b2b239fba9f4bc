//! `qhat evaluate`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use qhat_core::bundle::Stage;

use super::ModelArguments;
use crate::corpus::CorpusArguments;
use crate::device::Purpose;
use crate::evaluation::{Evaluation, Search};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// The folder for report.json and report.html
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(
    Arguments {
        corpus,
        out,
        search,
        model,
    }: Arguments,
) -> Result<()> {
    search.validate()?;
    let (_, model) = model.open(Purpose::Translating, &[Stage::Encoder, Stage::Decoder])?;
    let pairs = corpus.corpus([&model.from, &model.to])?.read()?;
    let evaluation = Evaluation::new(&pairs, &model, search)?;
    evaluation.write(&out)?;
    Ok(write!(stdout(), "{}", evaluation.report.to_text())?)
}
