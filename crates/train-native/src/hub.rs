//! Checkpoints from the Hugging Face hub, through the cache that its own libraries use.

mod client;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use qhat_core::bundle::{HubCheckpoint, HubFile};

use crate::progress::note;
use crate::store::{read_if_present, write_atomically};
use client::Client;

/// The branch of a checkpoint that is not pinned.
const MAIN: &str = "main";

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

/// One checkpoint's files, all from one revision.
pub struct Repository {
    /// Without a pin, its revision is the one that the hub's first answer names.
    checkpoint: HubCheckpoint,
    cache: PathBuf,
    /// None when `HF_HUB_OFFLINE` is set.
    client: Option<Client>,
}

impl Repository {
    pub fn open(checkpoint: &HubCheckpoint) -> Result<Self> {
        let cache = setting("HF_HUB_CACHE").map_or_else(
            || home().map(|home| home.join("hub")),
            |path| Ok(path.into()),
        )?;
        let is_offline = setting("HF_HUB_OFFLINE")
            .is_some_and(|value| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase()));
        Ok(Self {
            checkpoint: checkpoint.clone(),
            cache: cache.join(format!("models--{}", checkpoint.repo.replace('/', "--"))),
            client: (!is_offline).then(|| Client::new(&checkpoint.repo)),
        })
    }

    /// A file that matches its pin or the hub's checksum, or none if the checkpoint lacks it.
    pub fn fetch(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let HubCheckpoint {
            revision, files, ..
        } = &mut self.checkpoint;
        let file = match (&*files, &self.client) {
            (Some(files), _) => files.iter().find(|file| file.name == name).cloned(),
            (None, Some(client)) => {
                let described = client.describe(revision.as_deref().unwrap_or(MAIN), name)?;
                described.map(|(commit, file)| {
                    revision.get_or_insert(commit);
                    file
                })
            }
            (None, None) => return self.fetch_offline(name),
        };
        file.map(|file| self.fetch_checked(&file)).transpose()
    }

    pub fn into_revision(self) -> Option<String> {
        self.checkpoint.revision
    }

    fn fetch_checked(&self, file: &HubFile) -> Result<Vec<u8>> {
        let revision = self.checkpoint.revision.as_deref().unwrap_or(MAIN);
        let path = self.cache.join("snapshots").join(revision).join(&file.name);
        let cached = fs::read(&path).ok();
        if let Some(bytes) = cached.filter(|bytes| file.verify(bytes).is_ok()) {
            return Ok(bytes);
        }
        let Some(client) = &self.client else {
            bail!(
                "{} is not in the cache, and HF_HUB_OFFLINE is set",
                file.name
            );
        };
        let bytes = client.download(revision, file)?;
        let mut kept = write_atomically(&path, &bytes);
        if self.checkpoint.files.is_none() {
            kept = kept.and_then(|()| write_atomically(&self.main_ref(), revision.as_bytes()));
        }
        if let Err(cause) = kept {
            note(format!("warning: the download is not cached: {cause:#}"));
        }
        Ok(bytes)
    }

    /// With no hub to ask, the revision that was downloaded last is taken as it is.
    fn fetch_offline(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let revision = fs::read_to_string(self.main_ref())
            .context("it is not in the cache, and HF_HUB_OFFLINE is set")?;
        let revision = self.checkpoint.revision.insert(revision.trim().into());
        read_if_present(&self.cache.join("snapshots").join(revision), name)
    }

    fn main_ref(&self) -> PathBuf {
        self.cache.join("refs").join(MAIN)
    }
}

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
