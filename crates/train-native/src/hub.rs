//! Checkpoints from the Hugging Face hub, through the cache that its own libraries use.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use qhat_core::bundle::{FileEntry, HubCheckpoint};

use crate::http;
use crate::progress::{self, note};
use crate::store::write_atomically;

/// Hugging Face's folder, which qhat's bundles share.
pub fn home() -> Result<PathBuf> {
    let cache = || {
        setting("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".cache")))
    };
    let home = setting("HF_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(cache()?.join("huggingface")));
    home.context("there is no home folder; set HF_HOME")
}

/// The checkpoint's files by name, each checked against its pinned checksum.
pub fn fetch(checkpoint: &HubCheckpoint) -> Result<BTreeMap<String, Vec<u8>>> {
    let HubCheckpoint {
        repo,
        revision,
        files,
        ..
    } = checkpoint;
    let cache = setting("HF_HUB_CACHE").map_or_else(
        || home().map(|home| home.join("hub")),
        |path| Ok(path.into()),
    )?;
    let folder = cache.join(format!(
        "models--{}/snapshots/{revision}",
        repo.replace('/', "--")
    ));
    let endpoint = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());

    let fetch_one = |file: &FileEntry| -> Result<Vec<u8>> {
        let path = folder.join(&file.name);
        if let Some(bytes) = fs::read(&path)
            .ok()
            .filter(|bytes| file.verify(bytes).is_ok())
        {
            return Ok(bytes);
        }
        let address = format!(
            "{}/{repo}/resolve/{revision}/{}",
            endpoint.trim_end_matches('/'),
            file.name
        );
        let bytes =
            download(&address, file).with_context(|| format!("cannot download {address}"))?;
        if let Err(cause) = write_atomically(&path, &bytes) {
            note(format!("warning: the download is not cached: {cause:#}"));
        }
        Ok(bytes)
    };
    files
        .iter()
        .map(|file| Ok((file.name.clone(), fetch_one(file)?)))
        .collect()
}

fn download(address: &str, file: &FileEntry) -> Result<Vec<u8>> {
    if setting("HF_HUB_OFFLINE")
        .is_some_and(|value| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase()))
    {
        bail!("HF_HUB_OFFLINE is set");
    }
    note(format!(
        "downloading {} ({:.1} MB)",
        file.name,
        file.size as f64 / 1e6
    ));
    // ureq does not send this header on to where a redirect leads.
    let request = token()
        .into_iter()
        .fold(http::client().get(address), |request, token| {
            request.header("Authorization", format!("Bearer {token}"))
        });
    let body = request
        .call()?
        .into_body()
        .into_reader()
        .take(file.size + 1);

    let mut bytes = Vec::with_capacity(file.size as usize);
    let read = progress::bytes(&file.name, file.size)
        .wrap_read(body)
        .read_to_end(&mut bytes);
    match (file.verify(&bytes), read) {
        (Err(fault), Err(cause)) => Err(anyhow::Error::new(cause).context(fault)),
        (checked, _) => Ok(checked.map(|()| bytes)?),
    }
}

fn token() -> Option<String> {
    let token =
        setting("HF_TOKEN").or_else(|| fs::read_to_string(home().ok()?.join("token")).ok())?;
    Some(token.trim().to_owned()).filter(|token| !token.is_empty())
}

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
