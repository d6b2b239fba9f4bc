//! The Python that exports the peer's model and scores translations. Only the benchmark needs it.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};

use super::TOOLS;
use crate::{
    files,
    shell::{Shell, Step},
    stamp::Stamp,
};

const REQUIREMENTS: &str = "bench/requirements.txt";

/// The interpreter that `QHAT_PYTHON` names, or else that of a virtual environment made here.
pub fn install(shell: &Shell) -> Result<PathBuf> {
    if let Some(named) = env::var_os("QHAT_PYTHON") {
        let found = shell.find(&named);
        return found.with_context(|| format!("QHAT_PYTHON is {named:?}, which is no program"));
    }
    let venv = shell.at(TOOLS).join("python");
    let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
    let python = venv.join(scripts).join("python");
    let requirements = files::read(&shell.at(REQUIREMENTS))?;
    Stamp::new(shell, "python").refresh(requirements, &venv, || {
        shell.command("python3 -m venv")?.arg(&venv).step()?;
        let install = ["-m", "pip", "install", "--requirement", REQUIREMENTS];
        shell.program(&python)?.args(install).step()
    })?;
    Ok(python)
}
