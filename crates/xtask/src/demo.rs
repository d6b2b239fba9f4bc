//! From a fresh checkout to the page in a browser.

use std::{
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
};

use anyhow::{Context, Result};

use crate::{
    build::{self, Module},
    files, serve,
    shell::{Shell, Step},
    stamp::Stamp,
};

/// A fixed port keeps the page's origin, and so the browser's cached model, from run to run.
const USUAL_PORT: u16 = 8080;

pub fn run(shell: &mut Shell, port: Option<u16>) -> Result<()> {
    // A port that is taken should be reported before the long build, not after it.
    drop(listen(port)?);
    build::run(shell, Module::ALL)?;
    pull_model(shell)?;

    let listener = listen(port)?;
    println!("qhat is at http://{}/", listener.local_addr()?);
    eprintln!("Press Ctrl-C to stop.");
    serve::forever(listener, &shell.at("target/site"))
}

/// Makes the page's bundle with the npm package's own command, which needs no native build.
pub fn pull_model(shell: &Shell) -> Result<PathBuf> {
    let converter = files::read(&shell.at("dist/wasm/pull/qhat_bg.wasm"))?;
    let bundle = shell.at("target/site/models/t5-small");
    Stamp::new(shell, "model").refresh(converter, &bundle.join("manifest.json"), || {
        let mut pull = shell.command("node dist/cli/main.js pull --out")?;
        pull.arg(&bundle).step()
    })?;
    Ok(bundle)
}

fn listen(port: Option<u16>) -> Result<TcpListener> {
    let bind = |port| {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))
    };
    match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listens_on_loopback_and_names_a_port_that_is_taken() {
        let first = listen(Some(0)).unwrap();
        let address = first.local_addr().unwrap();
        assert!(address.ip().is_loopback());
        let error = listen(Some(address.port())).unwrap_err().to_string();
        assert_eq!(error, format!("cannot listen on port {}", address.port()));
    }
}
