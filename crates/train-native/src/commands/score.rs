//! `qhat score`

use std::io::{Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use qhat_core::metrics::{Bleu, Chrf};

use crate::corpus::{check_aligned, read_lines};
use crate::input;

#[derive(Args)]
pub struct Arguments {
    /// Reference translations, one for each line of standard input; may be repeated
    #[arg(long = "ref", value_name = "FILE", required = true)]
    references: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { references, json }: Arguments) -> Result<()> {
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

    let sentences = hypotheses.iter().enumerate().map(|(at, hypothesis)| {
        let references: Vec<&str> = files
            .iter()
            .filter_map(|lines| lines.get(at))
            .map(String::as_str)
            .collect();
        (
            Bleu::of(hypothesis, &references),
            Chrf::of(hypothesis, &references),
        )
    });
    let (bleu, chrf): (Vec<Bleu>, Vec<Chrf>) = sentences.unzip();
    let (bleu, chrf) = (
        bleu.into_iter().sum::<Bleu>().score(),
        chrf.into_iter().sum::<Chrf>().score(),
    );
    let [bleu_signature, chrf_signature] = [Bleu::SETTINGS, Chrf::SETTINGS]
        .map(|settings| format!("nrefs:{}|{settings}", files.len()));
    let output = if json {
        serde_json::json!({ "bleu": bleu, "chrf": chrf, "signature": { "bleu": bleu_signature, "chrf": chrf_signature } }).to_string()
    } else {
        format!("BLEU {bleu:.2}  {bleu_signature}\nchrF {chrf:.2}  {chrf_signature}")
    };
    Ok(writeln!(stdout(), "{output}")?)
}
