//! `qhat pull`

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::importing;
use crate::progress::note;
use crate::store::BundleFolder;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    source: importing::Arguments,
    /// The bundle's folder [default: qhat's cache, where --model finds it]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(Arguments { source, out }: Arguments) -> Result<()> {
    let (folder, bundle) = match out.map(BundleFolder) {
        Some(folder) => {
            folder.check_writable()?;
            (folder, source.import()?)
        }
        None => {
            let checkpoint = source.locate()?;
            let folder = BundleFolder::cached(&checkpoint, source.precision)?;
            (folder, checkpoint.import_for_cache(source.choices())?)
        }
    };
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
