//! The `qhat` command line.

mod commands;
mod corpus;
mod device;
mod hub;
mod input;
mod progress;
mod store;
mod training;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::{pull, train, translate};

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
    /// Train a model
    #[command(subcommand)]
    Train(train::Command),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Translate(arguments) => translate::run(arguments, false),
        Command::Assess(arguments) => translate::run(arguments, true),
        Command::Pull(arguments) => pull::run(arguments),
        Command::Train(command) => train::run(command),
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
