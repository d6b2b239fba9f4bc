//! `qhat train`

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Label a corpus with a frozen translator, and train a Meta-Predictor for it
    Predictor(super::train_predictor::Arguments),
    /// Train an LSTM translator
    Translator(super::train_translator::Arguments),
}

pub fn run(command: Command) -> Result<()> {
    match command {
        Command::Predictor(arguments) => super::train_predictor::run(arguments),
        Command::Translator(arguments) => super::train_translator::run(arguments),
    }
}
