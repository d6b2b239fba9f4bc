//! `qhat train predictor`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use qhat_core::bundle::Stage;

use super::ModelArguments;
use crate::corpus::{CorpusArguments, read_lines};
use crate::device::Purpose;
use crate::progress::note;
use crate::settings::Settings;
use crate::store::{BundleFolder, write_atomically};
use crate::training::{Config, Line, Run, Shard, Trained};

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
    /// The predictor.bin of a predictor of the same form, to start from
    #[arg(long, value_name = "FILE")]
    init: Option<PathBuf>,
    /// Go on from the run's last checkpoint
    #[arg(long)]
    resume: bool,
    /// Label only the Ith of N shares of the corpus, and stop
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The run's folder. A second run in it reuses the labels
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
    #[command(flatten)]
    model: ModelArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let out = &arguments.out;
    let config = Config::read(arguments.config.as_deref())?;
    let excluded = arguments.exclude.iter().map(|path| read_lines(path));
    let excluded = excluded.collect::<Result<Vec<_>>>()?.concat();
    let read =
        |path: &PathBuf| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let initial = arguments.init.as_ref().map(read).transpose()?;
    let stages = [Stage::Encoder, Stage::Decoder];
    let (folder, model) = arguments.model.open(Purpose::Training, &stages)?;
    let mut bundle = folder.read()?;

    let run = Run {
        folder: out,
        model: &model,
        manifest: &bundle.manifest,
        config: &config,
        corpora: &Line::read(&arguments.corpus, &model, &config)?,
        excluded: &excluded,
        resume: arguments.resume,
        initial: initial.as_deref(),
    };
    if let Some(shard) = arguments.shard {
        run.label(shard)?;
        note("this shard is labelled; a run without --shard trains on all of them");
        return Ok(());
    }
    let Trained { record, tensors } = run.train()?;

    write_atomically(&out.join("predictor.bin"), &tensors)?;
    let json = serde_json::to_string_pretty(&record)? + "\n";
    write_atomically(&out.join("predictor.json"), json.as_bytes())?;
    bundle.set_predictor(record, &tensors)?;
    let result = BundleFolder(out.join("bundle"));
    result.write(bundle)?;
    note(format!("done; use it with --model {}", result.0.display()));
    Ok(())
}
