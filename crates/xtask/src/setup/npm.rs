//! The npm dependencies of the package and of the benchmark.

use anyhow::{Result, ensure};

use crate::{
    files,
    shell::{Shell, Step},
    stamp::Stamp,
};

pub fn install(shell: &Shell) -> Result<()> {
    // Under the package's `prepare` script, the settings of a user's `npm install` reach this too.
    let line = "npm ci --no-audit --no-fund --include=dev --global=false --location=project";
    refresh(shell, "npm", "", line)
}

/// The peer's install scripts download native binaries that the browser never uses.
pub fn install_peers(shell: &Shell) -> Result<()> {
    let line = "npm ci --no-audit --no-fund --ignore-scripts";
    refresh(shell, "npm-bench", "bench", line)
}

fn refresh(shell: &Shell, name: &str, folder: &str, line: &str) -> Result<()> {
    ensure!(
        shell.find("npm").is_some(),
        "cannot find `npm`: install Node.js 26 or later"
    );
    let folder = shell.at(folder);
    let lock = files::read(&folder.join("package-lock.json"))?;
    Stamp::new(shell, name).refresh(lock, &folder.join("node_modules"), || {
        shell.command(line)?.current_dir(&folder).step()
    })
}
