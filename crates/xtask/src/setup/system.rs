//! The browser and the software GPU, which only the system's package manager can install.

use std::{
    env, fs,
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};

use crate::shell::Shell;

/// A program that the user may name in an environment variable.
pub struct Program {
    variable: &'static str,
    names: &'static [&'static str],
    debian_package: &'static str,
}

pub const CHROMIUM: Program = Program {
    variable: "CHROMIUM",
    names: &["chromium", "chromium-browser", "google-chrome"],
    debian_package: "chromium",
};

pub const CHROMEDRIVER: Program = Program {
    variable: "CHROMEDRIVER",
    names: &["chromedriver"],
    debian_package: "chromium-driver",
};

impl Program {
    /// The program's path, after installing it if it is missing.
    pub fn install(&self, shell: &Shell) -> Result<PathBuf> {
        let Self { variable, .. } = self;
        if let Some(named) = env::var_os(variable) {
            let found = shell.find(&named);
            return found.with_context(|| format!("{variable} is {named:?}, which is no program"));
        }
        let find = || self.names.iter().find_map(|name| shell.find(name));
        let advice = || {
            format!(
                "cannot find {}: install it or set {variable}",
                self.names[0]
            )
        };
        if find().is_none() {
            apt_get_install(shell, self.debian_package).with_context(advice)?;
        }
        find().with_context(advice)
    }
}

/// Mesa's software Vulkan driver, on which wgpu runs without a GPU. Other systems have their own.
pub fn install_lavapipe(shell: &Shell) -> Result<()> {
    let drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter();
    let mut names = drivers.flatten().flatten().map(|entry| entry.file_name());
    let installed = names.any(|name| name.to_string_lossy().starts_with("lvp_icd"));
    if installed || !cfg!(target_os = "linux") {
        return Ok(());
    }
    apt_get_install(shell, "mesa-vulkan-drivers")
        .context("cannot find lavapipe, Mesa's software Vulkan driver: install it")
}

fn is_root(shell: &Shell) -> bool {
    shell.ask("id -u").is_some_and(|id| id == "0")
}

fn apt_get_install(shell: &Shell, package: &str) -> Result<()> {
    if shell.find("apt-get").is_none() {
        bail!("there is no apt-get to install it with (Debian's package is {package})");
    }
    let sudo = if is_root(shell) {
        ""
    } else if can_sudo(shell) {
        "sudo"
    } else {
        bail!("`apt-get install {package}` needs root");
    };
    let apt_get = format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get --quiet");
    // One broken source of the user's fails the update, though the others may have the package.
    if let Err(error) = shell.run(&format!("{apt_get} update")) {
        eprintln!("warning: {error:#}");
    }
    shell.run(&format!(
        "{apt_get} install --yes --no-install-recommends {package}"
    ))
}

/// sudo works if it needs no password, or if someone is there to type one.
fn can_sudo(shell: &Shell) -> bool {
    shell.ask("sudo --non-interactive true").is_some()
        || (io::stdin().is_terminal() && shell.find("sudo").is_some())
}
