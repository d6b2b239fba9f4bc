//! `qhat fit`

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use burn::tensor::Device;
use clap::Args;
use qhat_core::bundle::Stage;
use qhat_core::quality::PredictorRecord;

use super::HardwareArguments;
use crate::corpus::{CorpusArguments, Pair};
use crate::device::Purpose;
use crate::evaluation::{Evaluation, Search, write_report};
use crate::importing;
use crate::progress::note;
use crate::settings::Settings;
use crate::store::BundleFolder;
use crate::training::{Config, Line, Run, Trained, describe};

/// One pair in this many is kept for the report, up to [`MOST_TESTED`].
const TEST_STRIDE: usize = 12;
const MOST_TESTED: usize = 1000;
/// Within `--out`, until the bundle is written.
const UNFINISHED: &str = ".fitting";

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    checkpoint: importing::Arguments,
    #[command(flatten)]
    corpus: CorpusArguments,
    /// The predictor's sizes and training settings, in TOML
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder for the bundle and its report. A run that was stopped goes on in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    hardware: HardwareArguments,
}

pub fn run(
    Arguments {
        checkpoint,
        corpus,
        config,
        out,
        hardware,
    }: Arguments,
) -> Result<()> {
    let (config, folder) = (Config::read(config.as_deref())?, BundleFolder(out.clone()));
    folder.check_writable()?;
    let device = hardware.start(Purpose::Training)?;
    let mut bundle = checkpoint.import()?;
    let model = bundle.load(
        checkpoint
            .to
            .as_deref()
            .and_then(|list| list.split(',').next()),
        &device,
    )?;

    let corpora = Line::read(&corpus, &model, &config)?;
    let test = test_pairs(&corpora);
    let run = Run {
        folder: &out.join(UNFINISHED),
        model: &model,
        manifest: &bundle.manifest,
        config: &config,
        corpora: &corpora,
        excluded: &Pair::sources(&test),
        resume: true,
        initial: None,
    };
    let Trained { record, tensors } = run.train()?;
    bundle.set_predictor(record.clone(), &tensors)?;
    folder.write(bundle)?;

    if test.is_empty() {
        report_calibration(&record, &out)?;
    } else {
        let model = folder.load(
            Some(&model.to),
            &[Stage::Encoder, Stage::Decoder],
            &Device::flex(),
        )?;
        let evaluation = Evaluation::new(&test, &model, Search::GREEDY)?;
        evaluation.write_report(&out)?;
        write!(stdout(), "{}", evaluation.report.to_text())?;
    }
    // The folder is made to be published, and the labels tell of the user's text.
    fs::remove_dir_all(out.join(UNFINISHED))?;
    note(format!("done; use it with --model {}", out.display()));
    Ok(())
}

/// Spread evenly over the files. There are none without references.
fn test_pairs(corpora: &[Vec<Line>]) -> Vec<Pair> {
    let lines: usize = corpora.iter().map(Vec::len).sum();
    let runs = corpora.iter().flat_map(|lines| Line::runs(lines));
    let chosen = runs
        .step_by(TEST_STRIDE.max(lines.div_ceil(MOST_TESTED)))
        .flatten();
    let pair = |line: &Line| {
        Some(Pair {
            source: line.source.clone(),
            reference: line.reference.clone()?,
        })
    };
    chosen.filter_map(pair).collect()
}

/// All that can be said without references.
fn report_calibration(record: &PredictorRecord, out: &Path) -> Result<()> {
    const NO_REFERENCES: &str = "With no references, this predictor has learned the translator's own confidence, and nothing has measured it against true quality.";
    let shares = record
        .calibration
        .as_ref()
        .map(|it| describe(&record.thresholds, it))
        .unwrap_or_default();
    write_report(
        out,
        record,
        "qhat calibration",
        &format!("<p>{NO_REFERENCES}</p>\n<pre>{shares}</pre>"),
    )?;
    Ok(writeln!(stdout(), "{NO_REFERENCES}")?)
}
