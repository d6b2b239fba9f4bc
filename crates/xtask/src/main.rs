//! The project's commands. Each installs what it needs, so Rust and Node are enough to start.

mod bench;
mod bench_training;
mod build;
mod checks;
mod demo;
mod examples;
mod files;
mod serve;
mod setup;
mod shell;
mod stamp;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::{build::Module, shell::Shell};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Build the WASM modules and the npm package into dist/, and the page into target/site/
    Build {
        /// Build only these modules [default: all]
        #[arg(value_name = "MODULE")]
        modules: Vec<Module>,
    },
    /// Build everything, pull the model and serve the page on loopback
    Demo {
        /// [default: 8080, or a free port when that one is taken]
        #[arg(long)]
        port: Option<u16>,
    },
    /// Run every check, cheapest first
    Test,
    /// Write the npm tarball to target/npm/
    Pack,
    /// Build the apps in examples/ from the tarball, and have each translate
    Examples,
    /// Time qhat beside Transformers.js and CTranslate2
    Bench(bench::Options),
    /// Time qhat and PyTorch as they train the same LSTM
    BenchTraining {
        /// Train on an NVIDIA GPU, through wgpu and through CUDA
        #[arg(long)]
        gpu: bool,
    },
    /// Time the longest task on a page's own thread, and how soon an abort is heard
    Responsiveness,
}

impl Task {
    fn run(self) -> Result<()> {
        let shell = &mut Shell::new()?;
        match self {
            Task::Build { modules } if modules.is_empty() => build::run(shell, Module::ALL),
            Task::Build { modules } => build::run(shell, &modules),
            Task::Demo { port } => demo::run(shell, port),
            Task::Test => checks::run(shell),
            Task::Pack => build::pack(shell).map(drop),
            Task::Examples => examples::run(shell),
            Task::Bench(options) => bench::run(shell, &options),
            Task::BenchTraining { gpu } => bench_training::run(shell, gpu),
            Task::Responsiveness => bench::responsiveness(shell),
        }
    }
}

fn main() -> ExitCode {
    match Task::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
