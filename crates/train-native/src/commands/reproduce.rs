//! `qhat reproduce`

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::train_translator::TrainingArguments;
use crate::corpus::{Corpus, CorpusArguments, wmt};
use crate::experiment::{Config, Experiment};
use crate::settings::Settings;

#[derive(Args)]
#[command(mut_arg("sources", |it| it.required(false).requires("test_sources")))]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// The test set, as for --src. Without either, the article's WMT15 corpora are downloaded
    #[arg(long = "test-src", value_name = "FILE", requires = "sources")]
    test_sources: Option<PathBuf>,
    /// Its reference translations
    #[arg(long = "test-ref", value_name = "FILE", requires = "test_sources")]
    test_references: Option<PathBuf>,
    /// Where to download WMT15 from, as for `qhat data`
    #[arg(long, value_name = "URL", conflicts_with = "sources")]
    mirror: Option<String>,
    #[command(flatten)]
    setup: TrainingArguments,
    /// Changes to the article's settings, in TOML
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder for the models and the report. A second run in it goes on from the first
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { setup, out, .. } = &arguments;
    let (config, languages) = (
        Config::read(arguments.config.as_deref())?,
        setup.languages(),
    );
    let (validation, devices) = (setup.validation()?, setup.start_devices()?);
    let [corpus, test] = match &arguments.test_sources {
        Some(sources) => [
            arguments.corpus.corpus(languages)?,
            Corpus::new(sources, arguments.test_references.as_deref(), languages)?,
        ],
        None => wmt15(arguments.mirror.as_deref(), languages, &out.join("wmt15"))?,
    };
    let experiment = Experiment {
        corpus: &corpus,
        validation: validation.as_ref(),
        test: &test.read()?,
        languages,
        config: &config,
        devices: &devices,
        folder: out,
    };
    Ok(write!(stdout(), "{}", experiment.run()?.to_text())?)
}

/// The corpus and the test set.
fn wmt15(mirror: Option<&str>, languages: [&str; 2], folder: &Path) -> Result<[Corpus; 2]> {
    ensure!(
        matches!(languages, ["en", "de"] | ["de", "en"]),
        "WMT15 is English and German; give --src and --test-src for other languages"
    );
    wmt::fetch(&wmt::WMT15, mirror, folder)?;
    let [corpus, test] = ["train", "newstest2013"].map(|set| {
        let [sources, references] =
            languages.map(|language| folder.join(format!("{set}.{language}")));
        Corpus::new(&sources, Some(&references), languages)
    });
    Ok([corpus?, test?])
}
