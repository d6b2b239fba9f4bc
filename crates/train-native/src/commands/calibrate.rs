//! `qhat calibrate`

use std::collections::HashSet;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use qhat_core::bundle::Stage;
use qhat_core::check_range;
use qhat_core::quality::{Calibration, Goal, Group};

use super::ModelArguments;
use crate::corpus::CorpusArguments;
use crate::device::Purpose;
use crate::progress::note;
use crate::store::BundleFolder;
use crate::training::{Config, FEWEST_TO_CALIBRATE, Line, describe, outcomes};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    corpus: CorpusArguments,
    /// The share of sentences that is to be in the group, from 0 to 1
    #[arg(long, value_name = "SHARE", conflicts_with = "max_bad")]
    coverage: Option<f32>,
    /// The largest share of bad translations that the group may hold, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    max_bad: Option<f32>,
    /// The probability with which --max-bad holds for more text of the same kind
    #[arg(long, value_name = "P", default_value_t = 0.95, requires = "max_bad")]
    confidence: f32,
    /// The group that --coverage or --max-bad is about
    #[arg(long, value_enum, default_value_t)]
    of: GroupChoice,
    /// A translation is bad when its sentence chrF is below this
    #[arg(long, value_name = "CHRF", default_value_t = Calibration::BAD_CHRF)]
    bad_chrf: f32,
    /// The folder for the bundle with the new thresholds
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    model: ModelArguments,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum GroupChoice {
    /// The sentences that are not withheld
    #[default]
    Translated,
    /// The sentences whose verdict is good
    Good,
}

impl Arguments {
    fn goal(&self) -> Goal {
        let of = match self.of {
            GroupChoice::Translated => Group::Translated,
            GroupChoice::Good => Group::Good,
        };
        match (self.coverage, self.max_bad) {
            (Some(share), _) => Goal::Coverage { of, share },
            (_, Some(share)) => Goal::BadShare {
                of,
                share,
                confidence: self.confidence,
            },
            _ => Config::default().goal(),
        }
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (goal, out) = (arguments.goal(), BundleFolder(arguments.out.clone()));
    goal.validate()?;
    check_range("--bad-chrf", arguments.bad_chrf, 0.0..=100.0)?;
    out.check_writable()?;
    let stages = [Stage::Encoder, Stage::Decoder];
    let (folder, model) = arguments.model.open(Purpose::Translating, &stages)?;
    let mut bundle = folder.read()?;
    let target = bundle.manifest.targets.get_mut(&model.to);
    let record = &mut (target.and_then(|target| target.predictor.as_mut()))
        .with_context(|| {
            format!(
                "the model has no predictor for {} to calibrate: `qhat train predictor --model` gives it one",
                model.to
            )
        })?
        .record;

    let mut pairs = arguments.corpus.corpus([&model.from, &model.to])?.read()?;
    // A repeated sentence is no new evidence, and would make the bound look surer than it is.
    let mut seen = HashSet::new();
    pairs.retain(|pair| seen.insert(pair.source.clone()));
    let lines: Vec<Line> = pairs.into_iter().map(Line::from).collect();
    let outcomes = outcomes(&lines, &model)?;

    // A bound allows for the size of its sample by itself.
    ensure!(
        outcomes.len() >= FEWEST_TO_CALIBRATE || matches!(goal, Goal::BadShare { .. }),
        "thresholds need at least {FEWEST_TO_CALIBRATE} different sentences, and the corpus has {}",
        outcomes.len()
    );
    let (thresholds, calibration) =
        Calibration::new(goal, &outcomes, record.thresholds, arguments.bad_chrf)?;
    let summary = describe(&thresholds, &calibration);
    (record.thresholds, record.calibration) = (thresholds, Some(calibration));
    out.write(bundle)?;
    note(format!("done; use it with --model {}", out.0.display()));
    Ok(writeln!(stdout(), "{summary}")?)
}
