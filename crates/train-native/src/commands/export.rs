//! `qhat export`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use qhat_core::bundle::Precision;

use crate::store::BundleFolder;

#[derive(Args)]
pub struct Arguments {
    /// The folder of a translator's or a predictor's training run
    run: PathBuf,
    /// int, or f32 for a trained translator's own weights
    #[arg(long, default_value = "int")]
    precision: Precision,
    /// The bundle's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(
    Arguments {
        run,
        precision,
        out,
    }: Arguments,
) -> Result<()> {
    let best = BundleFolder(run.join("bundle"));
    ensure!(
        best.0.is_dir(),
        "{} is not a training run, or has no model yet",
        run.display()
    );
    ensure!(
        out.canonicalize().ok() != Some(best.0.canonicalize()?),
        "--out is the run's own bundle, which would lose its weights; choose another folder"
    );
    BundleFolder(out.clone()).write(best.read()?.exported(precision)?)?;
    Ok(writeln!(stdout(), "{}", out.display())?)
}
