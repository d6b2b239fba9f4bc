//! From a checkpoint, on the hub or in a folder, to a bundle.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use clap::Args;
use qhat_core::bundle::{Bundle, Choices, HubCheckpoint, Importer, MANIFEST, Precision};
use sha2::{Digest, Sha256};

use crate::hub::Repository;
use crate::store::read_if_present;

/// The flags of every command that imports a checkpoint.
#[derive(Args)]
#[group(id = "importing")]
pub struct Arguments {
    /// A model's name on the Hugging Face hub, or a checkpoint's folder [default: t5-small]
    #[arg(value_name = "NAME|DIR")]
    pub checkpoint: Option<String>,
    /// The target language, or several with commas between them [default: the model's]
    #[arg(long, value_name = "LANGUAGE")]
    pub to: Option<String>,
    /// The source language [default: the model's]
    #[arg(long, value_name = "LANGUAGE")]
    pub from: Option<String>,
    /// What a fine-tune was trained to find before each source; with it, --from and --to are believed
    #[arg(long, value_name = "TEXT")]
    pub prefix: Option<String>,
    /// int, or f32 for the checkpoint's own weights
    #[arg(long, default_value = "int")]
    pub precision: Precision,
}

impl Arguments {
    /// Downloads whatever is not cached, and converts it.
    pub fn import(&self) -> Result<Bundle> {
        self.locate()?.import(self.choices())
    }

    pub fn locate(&self) -> Result<Checkpoint> {
        let to = self.to.as_deref().filter(|_| self.prefix.is_none());
        Checkpoint::locate(self.checkpoint.as_deref(), to)
    }

    pub fn choices(&self) -> Choices {
        Choices {
            to: self.to.clone(),
            from: self.from.clone(),
            prefix: self.prefix.clone(),
            precision: self.precision,
        }
    }
}

pub enum Checkpoint {
    Folder(PathBuf),
    Hub(HubCheckpoint),
}

impl Checkpoint {
    /// A folder goes before a name. Nothing is downloaded yet.
    pub fn locate(name: Option<&str>, to: Option<&str>) -> Result<Self> {
        if let Some(path) = name.map(Path::new) {
            if path.is_dir() {
                return Ok(Self::Folder(path.into()));
            }
            // A slip in a path is not to be sent to the hub.
            if path.parent().is_some_and(Path::is_dir) {
                bail!("unknown model {path:?}: there is no such folder");
            }
        }
        Ok(Self::Hub(HubCheckpoint::find(name, to)?))
    }

    pub fn import(&self, choices: Choices) -> Result<Bundle> {
        let importer = Importer::new(choices);
        let import = || match self {
            Self::Folder(folder)
                if folder.join(MANIFEST).exists() && !folder.join("config.json").exists() =>
            {
                bail!(
                    "it is a bundle already; `qhat train predictor --model` gives one a predictor"
                )
            }
            Self::Folder(folder) => importer.run(|name| read_if_present(folder, name)),
            Self::Hub(checkpoint) => {
                let mut repository = Repository::open(checkpoint)?;
                let mut bundle = importer.run(|name| repository.fetch(name))?;
                if let Some(revision) = repository.into_revision() {
                    let identity = &mut bundle.manifest.checkpoint;
                    identity.set_origin(checkpoint.repo.clone(), revision);
                }
                Ok(bundle)
            }
        };
        import().with_context(|| format!("cannot import {self}"))
    }

    /// The cached bundle of a pinned checkpoint is every command's, so it has all its own tasks.
    pub fn import_for_cache(&self, mut choices: Choices) -> Result<Bundle> {
        if matches!(self, Self::Hub(checkpoint) if checkpoint.files.is_some()) {
            if choices.prefix.is_some() {
                bail!("give --out, the folder for the bundle with this prefix");
            }
            choices.to = None;
        }
        self.import(choices)
    }

    /// A folder's name in the cache changes with its files, so a new fine-tune is converted anew.
    pub fn cache_name(&self) -> Result<String> {
        let folder = match self {
            Self::Hub(checkpoint) => return Ok(checkpoint.folder_name()),
            Self::Folder(folder) => folder.canonicalize()?,
        };
        let mut files = BTreeSet::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let is_read =
                |kind: &str| ["bin", "json", "model", "safetensors", "spm"].contains(&kind);
            if path
                .extension()
                .and_then(OsStr::to_str)
                .is_some_and(is_read)
            {
                let metadata = fs::metadata(&path)?;
                files.insert((path, metadata.len(), metadata.modified()?));
            }
        }
        let stamp = Sha256::digest(format!("{files:?}"));
        Ok(format!("folder-{}", hex::encode(&stamp[..8])))
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Folder(folder) => write!(formatter, "the checkpoint in {}", folder.display()),
            Self::Hub(checkpoint) => formatter.write_str(&checkpoint.repo),
        }
    }
}
