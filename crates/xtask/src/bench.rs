//! Prepares the benchmark in bench/ and starts it.

use std::{env::consts::EXE_SUFFIX, num::NonZeroU32, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

use crate::{
    build::{self, Module},
    demo,
    setup::{self, system},
    shell::{Shell, Step},
};

const CPU_MODULES: &[Module] = &[Module::Simd128, Module::Relaxed, Module::Pull];

#[derive(Args, Serialize)]
pub struct Options {
    /// English text, one sentence a line
    #[arg(long, value_name = "FILE", value_parser = existing_file)]
    src: PathBuf,
    /// Its German translation, line for line, to add BLEU to the table
    #[arg(long = "ref", value_name = "FILE", value_parser = existing_file)]
    reference: Option<PathBuf>,
    /// What to measure, separated by commas [default: all]
    #[arg(long, value_delimiter = ',', hide_default_value = true)]
    #[arg(default_values_t = Row::value_variants().to_vec(), value_enum)]
    rows: Vec<Row>,
    /// How many evenly spaced lines are timed one at a time
    #[arg(long, value_name = "N", default_value = "60")]
    sentences: NonZeroU32,
    /// How many evenly spaced lines the command lines translate at once [default: all]
    #[arg(long, value_name = "N")]
    lines: Option<NonZeroU32>,
    /// How many times each system takes its turn
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroU32,
}

/// The rows that bench/rows.ts defines.
#[derive(Clone, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
enum Row {
    /// One sentence at a time
    Sentence,
    /// The same without relaxed SIMD
    Simd128,
    /// q̂ alone, against the peer's encoder
    Qhat,
    /// 200 sentences at once, against the peer's best batch size
    Document,
    /// The same on two cores
    TwoCores,
    /// From page load to the first translation
    Load,
    /// Peak memory of the page (Linux only)
    Memory,
    /// Bytes downloaded for the first translation
    Download,
    /// Bytes downloaded for the first q̂
    DownloadQhat,
    /// The command line against CTranslate2, one sentence at a time
    CliSentence,
    /// The same with the whole corpus at once, on two cores
    CliGreedy,
    /// That with a beam of 5
    CliBeam,
}

pub fn run(shell: &mut Shell, options: &Options) -> Result<()> {
    let chromium = system::CHROMIUM.install(shell)?;
    let python = setup::python::install(shell)?;
    setup::npm::install_peers(shell)?;
    build::run(shell, CPU_MODULES)?;
    let bundle = demo::pull_model(shell)?;
    // The benchmark's types need the peer, which `cargo xtask test` does not install.
    shell.run("npx tsc --project bench")?;

    let is_native = |row: &Row| matches!(row, Row::CliSentence | Row::CliGreedy | Row::CliBeam);
    let mut cli = None;
    if options.rows.iter().any(is_native) {
        shell.run("cargo build --release")?;
        cli = Some(shell.artifact(format!("release/qhat{EXE_SUFFIX}")));
    }

    let settings = json!({
        "options": options, "chromium": chromium, "python": python, "bundle": bundle, "cli": cli,
    });
    let mut bench = shell.command("node bench/main.ts")?;
    bench.env("QHAT_BENCH", settings.to_string()).step()
}

/// Times qhat alone, so it needs neither the peer nor a corpus.
pub fn responsiveness(shell: &mut Shell) -> Result<()> {
    let chromium = system::CHROMIUM.install(shell)?;
    build::run(shell, CPU_MODULES)?;
    let settings = json!({ "chromium": chromium, "bundle": demo::pull_model(shell)? });
    let mut bench = shell.command("node bench/responsiveness.ts")?;
    bench.env("QHAT_BENCH", settings.to_string()).step()
}

/// Made absolute, because the benchmark runs in another folder.
fn existing_file(name: &str) -> Result<PathBuf> {
    let path = std::path::absolute(name).context("not a path")?;
    ensure!(path.is_file(), "there is no such file");
    Ok(path)
}
