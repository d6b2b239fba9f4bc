//! Installs what a command lacks. Whatever can be kept inside the checkout goes to [`TOOLS`].

pub mod npm;
pub mod python;
pub mod rust;
pub mod system;
pub mod wasm_bindgen;

use anyhow::Result;

use crate::shell::Shell;

const TOOLS: &str = "target/tools";

/// Everything that building the package takes.
pub fn build_tools(shell: &mut Shell) -> Result<()> {
    npm::install(shell)?;
    rust::install_wasm_target(shell)?;
    wasm_bindgen::install(shell)
}
