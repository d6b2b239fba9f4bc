//! A Rust toolchain that can build for WebAssembly.

use std::path::Path;

use anyhow::{Result, ensure};

use super::TOOLS;
use crate::{
    files,
    shell::{Shell, Step},
    stamp::Stamp,
};

const CONDA_PACKAGES: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

/// Uses the toolchain on `PATH` if it has the target or rustup can add it, else conda-forge's.
pub fn install_wasm_target(shell: &mut Shell) -> Result<()> {
    if has_wasm_target(shell) {
        return Ok(());
    }
    // Once chosen, conda-forge's toolchain stays: another compiler would rebuild everything.
    let prefix = shell.at(TOOLS).join("rust");
    if !prefix.exists() && add_with_rustup(shell) {
        return Ok(());
    }
    Stamp::new(shell, "rust").refresh(CONDA_PACKAGES, &prefix, || {
        install_from_conda_forge(shell, &prefix)
    })?;
    shell.prefer(prefix.join("bin"));
    shell.hide("RUSTUP_TOOLCHAIN");
    Ok(())
}

/// Adds clippy and rustfmt, which rustup's minimal profile leaves out.
pub fn install_linters(shell: &Shell) -> Result<()> {
    let queries = ["cargo clippy --version", "cargo fmt --version"];
    if queries.iter().all(|query| shell.ask(query).is_some()) {
        return Ok(());
    }
    shell.run("rustup component add clippy rustfmt")
}

fn has_wasm_target(shell: &Shell) -> bool {
    let libraries = shell.ask("rustc --print target-libdir --target wasm32-unknown-unknown");
    libraries.is_some_and(|dir| Path::new(&dir).is_dir())
}

fn add_with_rustup(shell: &Shell) -> bool {
    let added = shell.run("rustup target add wasm32-unknown-unknown");
    // The compiler on PATH need not be rustup's.
    added.is_ok() && has_wasm_target(shell)
}

fn install_from_conda_forge(shell: &Shell, prefix: &Path) -> Result<()> {
    ensure!(
        shell.find("micromamba").is_some(),
        "this Rust has no wasm32-unknown-unknown target, and rustup could not add it: \
         install the target, or install micromamba so that it can come from conda-forge"
    );
    eprintln!("rustup could not add the wasm32 target, so Rust comes from conda-forge.");
    files::remove_folder(prefix)?;
    shell
        .command("micromamba create --yes --quiet --override-channels --channel conda-forge")?
        .arg("--root-prefix")
        .arg(shell.at(TOOLS).join("mamba"))
        .arg("--prefix")
        .arg(prefix)
        .args(CONDA_PACKAGES)
        .step()
}
