//! The parts of a Rust toolchain that rustup's minimal profile leaves out.

use std::path::Path;

use anyhow::Result;

use crate::shell::Shell;

pub fn install_wasm_target(shell: &Shell) -> Result<()> {
    let libraries = shell.ask("rustc --print target-libdir --target wasm32-unknown-unknown");
    if libraries.is_some_and(|dir| Path::new(&dir).is_dir()) {
        return Ok(());
    }
    shell.run("rustup target add wasm32-unknown-unknown")
}

pub fn install_linters(shell: &Shell) -> Result<()> {
    let queries = ["cargo clippy --version", "cargo fmt --version"];
    if queries.iter().all(|query| shell.ask(query).is_some()) {
        return Ok(());
    }
    shell.run("rustup component add clippy rustfmt")
}
