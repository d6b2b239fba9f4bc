//! wasm-bindgen's programs, which must have exactly the version of the crate.

use anyhow::{Context, Result};

use super::TOOLS;
use crate::{
    files,
    shell::{Shell, Step},
};

const PROGRAMS: [&str; 2] = ["wasm-bindgen", "wasm-bindgen-test-runner"];

pub fn install(shell: &mut Shell) -> Result<()> {
    let lock = String::from_utf8(files::read(&shell.at("Cargo.lock"))?)?;
    let version = locked_version(&lock).context("Cargo.lock does not list wasm-bindgen")?;
    if is_on_path(shell, version) {
        return Ok(());
    }
    let root = shell.at(TOOLS);
    shell.prefer(root.join("bin"));
    if is_on_path(shell, version) {
        return Ok(());
    }
    // Optimising the tool takes longer than it would ever save.
    shell
        .command("cargo install wasm-bindgen-cli --debug --locked --force")?
        .args(["--version", version, "--root"])
        .arg(root)
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .step()
}

fn is_on_path(shell: &Shell, version: &str) -> bool {
    PROGRAMS.iter().all(|program| {
        let answer = shell.ask(&format!("{program} --version"));
        answer.is_some_and(|text| text.split_whitespace().any(|word| word == version))
    })
}

/// Cargo always writes a package's version on the line after its name.
fn locked_version(lock: &str) -> Option<&str> {
    let mut package = lock
        .lines()
        .skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    package.nth(1)?.split('"').nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_version_of_wasm_bindgen_and_not_of_its_relatives() {
        let lock = r#"
[[package]]
name = "js-sys"
version = "0.3.1"
dependencies = [
 "wasm-bindgen",
]

[[package]]
name = "wasm-bindgen-futures"
version = "0.4.2"

[[package]]
name = "wasm-bindgen"
version = "0.2.3"
"#;
        assert_eq!(locked_version(lock), Some("0.2.3"));
        assert_eq!(locked_version(&lock.replace('\n', "\r\n")), Some("0.2.3"));
        assert_eq!(locked_version(""), None);
    }
}
