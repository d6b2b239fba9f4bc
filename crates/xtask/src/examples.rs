//! Builds the apps in examples/ from the tarball, and has each translate.

use anyhow::Result;

use crate::{
    build,
    setup::system,
    shell::{Shell, Step},
};

pub fn run(shell: &mut Shell) -> Result<()> {
    let chromium = system::CHROMIUM.install(shell)?;
    let tarball = build::pack(shell)?;
    shell
        .command("node --test --test-reporter spec")?
        .arg("tests/examples/examples.test.ts")
        .env("CHROMIUM", chromium)
        .env("QHAT_TARBALL", tarball)
        .step()
}
