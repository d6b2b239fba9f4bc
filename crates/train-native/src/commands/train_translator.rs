//! `qhat train translator`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::HardwareArguments;
use crate::corpus::{Corpus, CorpusArguments};
use crate::progress::note;
use crate::settings::Settings;
use crate::translator::{Config, Job, train};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    #[command(flatten)]
    setup: TrainingArguments,
    /// The preset, sizes and training settings, in TOML [default: the article's standard translator]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Go on from the run's last checkpoint, if it has one
    #[arg(long)]
    resume: bool,
    /// The run's folder
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
}

/// The flags of every command that trains a translator.
#[derive(Args)]
pub struct TrainingArguments {
    /// Sentences to validate on, as for --src [default: some of the corpus, held out]
    #[arg(long = "valid-src", value_name = "FILE")]
    validation_sources: Option<PathBuf>,
    /// Their reference translations
    #[arg(
        long = "valid-ref",
        value_name = "FILE",
        requires = "validation_sources"
    )]
    validation_references: Option<PathBuf>,
    /// The source language
    #[arg(long, value_name = "LANGUAGE", default_value = "en", value_parser = language)]
    from: String,
    /// The target language
    #[arg(long, value_name = "LANGUAGE", default_value = "de", value_parser = language)]
    to: String,
    #[command(flatten)]
    hardware: HardwareArguments,
    /// GPUs to share each batch between
    #[arg(long, value_name = "N", default_value_t = 1)]
    gpus: usize,
}

impl TrainingArguments {
    pub fn languages(&self) -> [&str; 2] {
        [&self.from, &self.to]
    }

    pub fn validation(&self) -> Result<Option<Corpus>> {
        let corpus = |sources| {
            Corpus::new(
                sources,
                self.validation_references.as_deref(),
                self.languages(),
            )
        };
        self.validation_sources.as_deref().map(corpus).transpose()
    }

    pub fn start_devices(&self) -> Result<Vec<burn::tensor::Device>> {
        qhat_core::check_range("gpus", self.gpus, 1..=64)?;
        let first = self.hardware.start(crate::device::Purpose::Training)?;
        crate::device::with_more_gpus(first, self.gpus)
    }
}

/// A bundle knows a language by its primary code, and names files by it.
fn language(tag: &str) -> Result<String, &'static str> {
    let code = tag
        .split(['-', '_'])
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_code =
        (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase());
    is_code
        .then_some(code)
        .ok_or("a language is a code such as de or pt-BR")
}

pub fn run(
    Arguments {
        corpus,
        setup,
        config,
        resume,
        out,
    }: Arguments,
) -> Result<()> {
    let best = train(Job {
        config: &Config::read(config.as_deref())?,
        corpus: &corpus.corpus(setup.languages())?,
        validation: setup.validation()?.as_ref(),
        languages: setup.languages(),
        devices: &setup.start_devices()?,
        folder: &out,
        resume,
    })?;
    note(format!(
        "done; use it with --model {}, or make it compact with `qhat export`",
        best.0.display()
    ));
    Ok(())
}
