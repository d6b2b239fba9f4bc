//! The `qhat` command line.

mod checkpoint;
mod commands;
mod corpus;
mod device;
mod evaluation;
mod experiment;
mod http;
mod hub;
mod importing;
mod input;
mod progress;
mod settings;
mod store;
mod stream;
mod training;
mod translator;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{
    calibrate, cascade, data, evaluate, export, fit, pull, reproduce, score, train, translate,
};

/// It keeps freed tensors' pages and asks for huge ones, which the system's allocator does not.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Offline translation that knows when not to trust itself.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Translate text, withholding the sentences that are likely to come out wrong
    Translate(translate::Arguments),
    /// Predict how well text would be translated, without translating it
    Assess(translate::Arguments),
    /// Turn a checkpoint into a bundle
    Pull(pull::Arguments),
    /// Score translations from standard input by BLEU and chrF
    Score(score::Arguments),
    /// Measure a bundle on a test set: its translations, and how well q̂ ranks them
    Evaluate(evaluate::Arguments),
    /// Measure BLEU against time as a model hands its hardest sentences to another
    Cascade(cascade::Arguments),
    /// Download, verify and unpack a public corpus
    #[command(subcommand)]
    Data(data::Command),
    /// Give a pretrained translator a predictor: import, label, train, calibrate and evaluate
    Fit(fit::Arguments),
    /// Set a bundle's thresholds on your own pairs
    Calibrate(calibrate::Arguments),
    /// Train a model
    #[command(subcommand)]
    Train(train::Command),
    /// Turn a training run into a compact bundle
    Export(export::Arguments),
    /// Run the article's whole experiment, on WMT15 or on any corpus
    Reproduce(reproduce::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Translate(arguments) => translate::run(arguments, false),
        Command::Assess(arguments) => translate::run(arguments, true),
        Command::Pull(arguments) => pull::run(arguments),
        Command::Score(arguments) => score::run(arguments),
        Command::Evaluate(arguments) => evaluate::run(arguments),
        Command::Cascade(arguments) => cascade::run(arguments),
        Command::Data(command) => data::run(command),
        Command::Fit(arguments) => fit::run(arguments),
        Command::Calibrate(arguments) => calibrate::run(arguments),
        Command::Train(command) => train::run(command),
        Command::Export(arguments) => export::run(arguments),
        Command::Reproduce(arguments) => reproduce::run(arguments),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    // A reader such as `head` has seen all that it wants.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
