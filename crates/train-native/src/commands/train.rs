//! `qhat train`

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use qhat_core::bundle::Stage;

use super::ModelArguments;
use crate::corpus::{CorpusArguments, read_lines};
use crate::device::Purpose;
use crate::progress::note;
use crate::store::{BundleFolder, write_atomically};
use crate::training::{Config, Examples, fit, label};

#[derive(Subcommand)]
pub enum Command {
    /// Label a corpus with a frozen translator, and train a Meta-Predictor for it
    Predictor(Arguments),
    /// Train an LSTM translator
    Translator(super::train_translator::Arguments),
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// Source sentences never to train on, such as those of a test set
    #[arg(long, value_name = "FILE", num_args = 1..)]
    exclude: Vec<PathBuf>,
    /// Sizes and training settings, in TOML
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The run's folder. A second run in it reuses the labels
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Predictor(arguments) => predictor(arguments),
        Command::Translator(arguments) => super::train_translator::run(arguments),
    }
}

fn predictor(arguments: Arguments) -> Result<()> {
    let Arguments {
        corpus,
        exclude,
        config,
        out,
        model,
    } = arguments;
    let config = config.map_or_else(|| Ok(Config::default()), |path| Config::read(&path))?;
    let excluded = exclude
        .iter()
        .map(|path| read_lines(path))
        .collect::<Result<Vec<_>>>()?
        .concat();

    let (folder, translator) = model.open(Purpose::Training, &[Stage::Encoder, Stage::Decoder])?;
    let mut bundle = folder.read()?;

    let corpora = corpus.corpora([&translator.from, &translator.to])?;
    let corpora = corpora.iter().map(|corpus| corpus.pairs().collect());
    let corpora = corpora.collect::<Result<_>>()?;
    let examples = Examples::select(corpora, &excluded, &translator, &config)?;
    let labelled = label(
        examples,
        &translator,
        &bundle.manifest,
        &out.join("labels.tsv"),
    )?;
    let (record, tensors) = fit(
        &labelled,
        &translator,
        &bundle.manifest.checkpoint.sha256,
        &config,
    )?;

    write_atomically(&out.join("predictor.bin"), &tensors)?;
    write_atomically(
        &out.join("predictor.json"),
        (serde_json::to_string_pretty(&record)? + "\n").as_bytes(),
    )?;
    bundle.set_predictor(record, &tensors)?;
    let result = BundleFolder(out.join("bundle"));
    result.write(bundle)?;
    note(format!("done; use it with --model {}", result.0.display()));
    Ok(())
}
