//! `qhat data`

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use crate::corpus::wmt;

#[derive(Subcommand)]
pub enum Command {
    /// WMT15 English-German: train.{en,de} and newstest2013.{en,de}
    Wmt15 {
        /// The folder for the corpora. A second run in it reuses the downloads
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The address of a folder that holds the four archives under their own names
        #[arg(long, value_name = "URL")]
        mirror: Option<String>,
    },
}

pub fn run(Command::Wmt15 { out, mirror }: Command) -> Result<()> {
    wmt::fetch(&wmt::WMT15, mirror.as_deref(), &out)
}
