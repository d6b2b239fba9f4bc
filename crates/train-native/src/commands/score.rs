//! `qhat score`

use std::collections::BTreeMap;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use qhat_core::bundle::Stage;
use qhat_core::metrics::{Bleu, Chrf};
use qhat_core::quality::cross_entropy;
use serde_json::{Value, json};

use super::ModelArguments;
use crate::corpus::{Corpus, check_aligned, read_lines};
use crate::device::Purpose;
use crate::evaluation::reference_scores;
use crate::input;
use crate::progress::note;

#[derive(Args)]
pub struct Arguments {
    /// Reference translations, one for each line of standard input; may be repeated
    #[arg(long = "ref", value_name = "FILE", required = true)]
    references: Vec<PathBuf>,
    /// Their sources, to add the cross-entropy and perplexity of --model on the first --ref
    #[arg(long = "src", value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Score each line on its own
    #[arg(long, conflicts_with = "sources")]
    sentences: bool,
    /// Print JSON: one object, or one a line with --sentences
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    model: ModelArguments,
}

struct Score {
    key: &'static str,
    label: &'static str,
    value: f64,
    signature: String,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (references, model) = (&arguments.references, &arguments.model);
    ensure!(
        arguments.sources.is_some() || model.model.is_none(),
        "--model needs --src, the sources of the references"
    );
    let lines = count_lines(references)?;
    let overlap = |bleu, bleu_settings, chrf: Chrf| {
        let signature = |settings| format!("nrefs:{}|{settings}", references.len());
        vec![
            Score {
                key: "bleu",
                label: "BLEU",
                value: bleu,
                signature: signature(bleu_settings),
            },
            Score {
                key: "chrf",
                label: "chrF",
                value: chrf.score(),
                signature: signature(Chrf::SETTINGS),
            },
        ]
    };
    if arguments.sentences {
        let mut scores = lines
            .into_iter()
            .map(|(bleu, chrf)| overlap(bleu.sentence_score(), Bleu::SENTENCE_SETTINGS, chrf));
        return scores.try_for_each(|scores| print(&scores, arguments.json, "\t"));
    }
    let (bleu, chrf): (Vec<Bleu>, Vec<Chrf>) = lines.into_iter().unzip();
    let mut scores = overlap(
        bleu.into_iter().sum::<Bleu>().score(),
        Bleu::SETTINGS,
        chrf.into_iter().sum(),
    );
    if let Some(sources) = &arguments.sources {
        scores.extend(likelihood(sources, &references[0], model)?);
    }
    print(&scores, arguments.json, "\n")
}

/// The counts of each line of standard input.
fn count_lines(references: &[PathBuf]) -> Result<Vec<(Bleu, Chrf)>> {
    let files = references
        .iter()
        .map(|path| read_lines(path))
        .collect::<Result<Vec<_>>>()?;
    let hypotheses: Vec<String> =
        input::lines(stdin().lock(), "the input").collect::<Result<_>>()?;
    for (path, lines) in references.iter().zip(&files) {
        check_aligned(
            ("the input", &hypotheses),
            (&path.display().to_string(), lines),
        )?;
    }
    ensure!(!hypotheses.is_empty(), "the input has no lines to score");
    let count = |(at, hypothesis): (usize, &String)| {
        let references: Vec<&str> = files
            .iter()
            .filter_map(|lines| lines.get(at))
            .map(String::as_str)
            .collect();
        (
            Bleu::of(hypothesis, &references),
            Chrf::of(hypothesis, &references),
        )
    };
    Ok(hypotheses.iter().enumerate().map(count).collect())
}

fn likelihood(sources: &Path, references: &Path, model: &ModelArguments) -> Result<[Score; 2]> {
    let (folder, model) = model.open(Purpose::Translating, &[Stage::Encoder, Stage::Decoder])?;
    let pairs = Corpus::new(sources, Some(references), [&model.from, &model.to])?.read()?;
    let scores: Vec<_> = reference_scores(&pairs, &model)?
        .into_iter()
        .flatten()
        .collect();
    ensure!(
        !scores.is_empty(),
        "every pair is too long for the model to score"
    );
    if scores.len() < pairs.len() {
        note(format!(
            "warning: the cross-entropy leaves out {} pairs that are too long",
            pairs.len() - scores.len()
        ));
    }
    let (value, checkpoint) = (
        cross_entropy(scores.iter().flatten()),
        folder.manifest()?.checkpoint.sha256,
    );
    let signature = format!("model:{checkpoint:.8}|to:{}|unit:token|base:e", model.to);
    Ok([
        Score {
            key: "crossEntropy",
            label: "cross-entropy",
            value,
            signature: signature.clone(),
        },
        Score {
            key: "perplexity",
            label: "perplexity",
            value: value.exp(),
            signature,
        },
    ])
}

fn print(scores: &[Score], as_json: bool, separator: &str) -> Result<()> {
    let output = if as_json {
        let mut object: Value = scores
            .iter()
            .map(|score| (score.key, score.value))
            .collect();
        object["signature"] = json!(
            scores
                .iter()
                .map(|score| (score.key, &score.signature))
                .collect::<BTreeMap<_, _>>()
        );
        object.to_string()
    } else {
        let line = |Score {
                        label,
                        value,
                        signature,
                        ..
                    }: &Score| format!("{label} {value:.2}  {signature}");
        scores.iter().map(line).collect::<Vec<_>>().join(separator)
    };
    Ok(writeln!(stdout(), "{output}")?)
}
