//! Builds the WASM modules, the npm package around them, and the page.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::{
    files, setup,
    shell::{Shell, Step},
    stamp::Stamp,
};

const WASM_BINDGEN: &str = "wasm-bindgen --target web --out-name qhat --remove-name-section";

#[derive(Clone, Copy, ValueEnum)]
pub enum Module {
    /// The CPU path for every browser, and for Node
    Simd128,
    /// The faster CPU path, with relaxed SIMD
    Relaxed,
    /// The GPU path
    Webgpu,
    /// The converter of `npx qhat pull`
    Pull,
}

impl Module {
    pub const ALL: &[Self] = &[Self::Simd128, Self::Relaxed, Self::Webgpu, Self::Pull];

    fn name_and_cargo_flags(self) -> (&'static str, &'static str) {
        match self {
            Self::Simd128 => ("simd128", ""),
            Self::Relaxed => ("relaxed", "--features relaxed-simd"),
            Self::Webgpu => ("webgpu", "--features webgpu"),
            Self::Pull => ("pull", "--no-default-features --features pull"),
        }
    }

    fn build(self, shell: &Shell) -> Result<()> {
        let (name, flags) = self.name_and_cargo_flags();
        wasm_cargo(shell, "build", &format!("-p qhat-web {flags}"))?.step()?;

        let compiled = shell.artifact("wasm32-unknown-unknown/wasm/qhat_web.wasm");
        let input = (WASM_BINDGEN, files::read(&compiled)?);
        let out = shell.at("dist/wasm").join(name);
        Stamp::new(shell, name).refresh(input, &out.join("qhat_bg.wasm"), || {
            let mut bindgen = shell.command(WASM_BINDGEN)?;
            bindgen.arg("--out-dir").arg(&out).arg(&compiled).step()
        })
    }
}

pub fn run(shell: &mut Shell, modules: &[Module]) -> Result<()> {
    setup::build_tools(shell)?;
    package(shell, modules)
}

pub fn package(shell: &Shell, modules: &[Module]) -> Result<()> {
    for module in modules {
        module.build(shell)?;
    }
    shell.run("npm run build")
}

/// Gives the tarball's path.
pub fn pack(shell: &mut Shell) -> Result<PathBuf> {
    run(shell, Module::ALL)?;
    // Emptied first, so that `target/npm/*.tgz` names one file.
    let out = shell.at("target/npm");
    files::remove_folder(&out)?;
    fs::create_dir_all(&out)?;
    let mut pack = shell.command("npm pack --pack-destination")?;
    pack.arg(&out).step()?;
    let tarball = fs::read_dir(out)?.next().context("npm wrote no tarball")?;
    Ok(tarball?.path())
}

/// A cargo subcommand in the one profile that all WASM builds share.
pub fn wasm_cargo(shell: &Shell, subcommand: &str, flags: &str) -> Result<Command> {
    let mut cargo = shell.command(&format!(
        "cargo {subcommand} --profile wasm --target wasm32-unknown-unknown {flags}"
    ))?;
    // A user's RUSTFLAGS replace those of .cargo/config.toml, which would quietly turn SIMD off.
    if let Ok(flags) = env::var("RUSTFLAGS") {
        cargo.env("RUSTFLAGS", flags + " -C target-feature=+simd128");
    }
    Ok(cargo)
}
