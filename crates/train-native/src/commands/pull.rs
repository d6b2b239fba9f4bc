//! `qhat pull`

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use qhat_core::bundle::{CHECKPOINT_FILES, HubCheckpoint, Precision, import};

use crate::hub;
use crate::progress::note;
use crate::store::{BundleFolder, read_model_file};

#[derive(Args)]
pub struct Arguments {
    /// A model's name, or a checkpoint's folder [default: t5-small]
    #[arg(value_name = "NAME|DIR")]
    checkpoint: Option<String>,
    /// Keep only this language in the bundle of --out [default: all of the model's]
    #[arg(long, value_name = "LANGUAGE")]
    to: Option<String>,
    /// int, or f32 for the checkpoint's own weights
    #[arg(long, default_value = "int")]
    precision: Precision,
    /// The bundle's folder [default: qhat's cache]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(
    Arguments {
        checkpoint,
        to,
        precision,
        out,
    }: Arguments,
) -> Result<()> {
    let (name, out) = (checkpoint.as_deref(), out.map(BundleFolder));
    out.iter().try_for_each(BundleFolder::check_writable)?;
    let kept_language = to.as_deref().filter(|_| out.is_some());
    let (folder, files) = match name.map(Path::new).filter(|path| path.is_dir()) {
        Some(path) => (
            out.context("give --out, the folder for this checkpoint's bundle")?,
            read_checkpoint(path)?,
        ),
        None => {
            let checkpoint = HubCheckpoint::find(name, to.as_deref())?;
            let folder = out.map_or_else(|| BundleFolder::cached(&checkpoint, precision), Ok)?;
            (folder, hub::fetch(&checkpoint)?)
        }
    };

    let bundle = import(&files, kept_language, precision)?;
    let megabytes = bundle.manifest.files().map(|file| file.size).sum::<u64>() as f64 / 1e6;
    let targets: Vec<&str> = bundle.manifest.targets.keys().map(String::as_str).collect();
    let summary = format!(
        "wrote {megabytes:.1} MB, from {} into {}",
        bundle.manifest.from,
        targets.join(", ")
    );
    folder.write(bundle)?;
    note(summary);
    Ok(writeln!(stdout(), "{}", folder.0.display())?)
}

fn read_checkpoint(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let files = CHECKPOINT_FILES
        .iter()
        .map(|&name| Ok((name.to_owned(), read_model_file(folder, name)?)));
    files
        .collect::<Result<_>>()
        .with_context(|| format!("cannot read the checkpoint in {}", folder.display()))
}
