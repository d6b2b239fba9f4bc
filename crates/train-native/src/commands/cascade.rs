//! `qhat cascade`

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use clap::Args;
use qhat_core::bundle::Stage;

use super::ModelArguments;
use crate::corpus::CorpusArguments;
use crate::device::Purpose;
use crate::evaluation::cascade;
use crate::store::BundleFolder;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// The name or bundle of the model that gets the sentences with the lowest q̂
    #[arg(long, value_name = "NAME|DIR", default_value = "t5-base")]
    fallback: String,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(
    Arguments {
        corpus,
        fallback,
        model,
    }: Arguments,
) -> Result<()> {
    let stages = [Stage::Encoder, Stage::Decoder];
    let (_, first) = model.open(Purpose::Translating, &stages)?;
    ensure!(
        first.predictor.is_some(),
        "the model has no predictor to choose sentences with"
    );
    let pairs = corpus.corpus([&first.from, &first.to])?.read()?;
    let to = Some(&*first.to);
    let second = BundleFolder::locate(Some(&fallback), to)?.load(to, &stages, &first.device)?;
    ensure!(
        second.from == first.from,
        "the fallback translates from {}, not from {}",
        second.from,
        first.from
    );
    Ok(write!(
        stdout(),
        "{}",
        cascade(&pairs, &first, &second)?.to_text()
    )?)
}
