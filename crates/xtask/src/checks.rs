//! Every check of the project, cheapest first.
//!
//! Each new mix of features or profile builds Burn once more, so these commands share as few as
//! they can.

use std::{
    env::consts::EXE_SUFFIX,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::Result;
use serde_json::json;

use crate::{
    build::{self, Module, wasm_cargo},
    files,
    setup::{self, system},
    shell::{Shell, Step},
};

/// wasm-bindgen's test runner adds `--headless` and `--no-sandbox` itself.
const CHROMIUM_FLAGS: [&str; 6] = [
    "--enable-unsafe-webgpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
];

/// A software GPU takes seconds to compile each shader.
const BROWSER_TEST_SECONDS: &str = "900";
const DRIVER_START_SECONDS: &str = "60";

pub fn run(shell: &mut Shell) -> Result<()> {
    let started = Instant::now();
    let chromium = system::CHROMIUM.install(shell)?;
    let chromedriver = system::CHROMEDRIVER.install(shell)?;
    system::install_lavapipe(shell)?;
    setup::build_tools(shell)?;
    setup::rust::install_linters(shell)?;

    lint(shell)?;
    let fixtures = make_fixtures(shell)?;
    let mut native_tests = shell.command("cargo test --release")?;
    native_tests.envs(fixtures.clone()).step()?;

    build::package(shell, Module::ALL)?;
    shell.run("npm run typecheck")?;
    test_wasm(shell, &chromium, &chromedriver)?;
    let mut package_tests = shell.command("npm test")?;
    package_tests.env("CHROMIUM", chromium).envs(fixtures);
    package_tests.step()?;

    let minutes = started.elapsed().as_secs_f32() / 60.0;
    eprintln!("Every check passed, in {minutes:.1} minutes.");
    Ok(())
}

fn lint(shell: &Shell) -> Result<()> {
    shell.run("cargo fmt --all --check")?;
    shell.run("npm run lint")?;
    shell.run("cargo clippy -p xtask --all-targets -- -D warnings")?;
    shell.run("cargo test -p xtask")?;
    shell.run("cargo clippy --release --all-targets -- -D warnings")?;
    // The second run sees the kernels that relaxed SIMD replaces in the first.
    for flags in [
        "-p qhat-web --features webgpu,relaxed-simd,pull --all-targets -- -D warnings",
        "-p qhat-kernels -- -D warnings",
    ] {
        wasm_cargo(shell, "clippy", flags)?.step()?;
    }
    Ok(())
}

/// Builds the command line and the models that tests use, as the variables that name them.
fn make_fixtures(shell: &Shell) -> Result<[(&'static str, PathBuf); 4]> {
    shell.run("cargo build --release --bins --examples")?;
    let cli = shell.artifact(format!("release/qhat{EXE_SUFFIX}"));
    let generator = shell.artifact("release/examples/tiny_checkpoint");
    let [model, tiny_checkpoint, tiny_model] =
        ["t5-small", "tiny-checkpoint", "tiny"].map(|name| shell.at("target/fixtures").join(name));

    let pull = |source: Option<&Path>, out: &Path| {
        let mut qhat = shell.program(&cli)?;
        qhat.arg("pull").args(source).arg("--out").arg(out).step()
    };
    pull(None, &model)?;
    shell.program(generator)?.arg(&tiny_checkpoint).step()?;
    pull(Some(&tiny_checkpoint), &tiny_model)?;

    Ok([
        ("QHAT_CLI", cli),
        ("QHAT_MODEL", model),
        ("QHAT_TINY_CHECKPOINT", tiny_checkpoint),
        ("QHAT_TINY_MODEL", tiny_model),
    ])
}

fn test_wasm(shell: &Shell, chromium: &Path, chromedriver: &Path) -> Result<()> {
    let settings = shell.at("target/webdriver.json");
    let browser = json!({ "binary": chromium.to_string_lossy(), "args": CHROMIUM_FLAGS });
    let capabilities = json!({ "goog:chromeOptions": browser });
    files::write(&settings, &capabilities.to_string())?;
    wasm_cargo(shell, "test", "-p qhat-web --features webgpu --test parity")?
        .env("CHROMEDRIVER", chromedriver)
        .env("WASM_BINDGEN_TEST_DRIVER_TIMEOUT", DRIVER_START_SECONDS)
        .env("WASM_BINDGEN_TEST_TIMEOUT", BROWSER_TEST_SECONDS)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", settings)
        .step()
}
