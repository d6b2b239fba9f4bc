//! Prepares the benchmark in bench/training.ts and starts it.

use std::env::consts::EXE_SUFFIX;

use anyhow::Result;
use serde_json::json;

use crate::{
    setup,
    shell::{Shell, Step},
};

pub fn run(shell: &mut Shell, gpu: bool) -> Result<()> {
    let python = setup::python::install(shell)?;
    setup::build_tools(shell)?;
    shell.run("cargo build --release")?;
    let mut bench = shell.command("node bench/training.ts")?;
    bench.arg(shell.artifact(format!("release/qhat{EXE_SUFFIX}")));
    bench
        .arg(if gpu { "wgpu" } else { "cpu" })
        .env("QHAT_BENCH", json!({ "python": python }).to_string())
        .step()
}
