//! Checkpoints and their files, as the Hugging Face hub names them.

use serde::Serialize;
use sha1::{Digest, Sha1};

use super::catalogue::{PINS, Pin};
use super::files::{mismatch, sha256};
use super::languages::choose_languages;
use crate::{Error, Result};

#[derive(Clone, Debug, Serialize)]
pub struct HubCheckpoint {
    /// `owner/name`
    pub repo: String,
    /// Known beforehand only if qhat pins the checkpoint.
    pub revision: Option<String>,
    /// All that a pinned checkpoint has. For any other, the hub is asked.
    pub files: Option<Vec<HubFile>>,
}

impl HubCheckpoint {
    /// Finds a checkpoint by name, or else the default. Pinned ones and those of OPUS-MT need no
    /// owner. A pinned one that lacks a language of `to` is refused before any download.
    pub fn find(name: Option<&str>, to: Option<&str>) -> Result<Self> {
        let name = name.unwrap_or(PINS[0].repo);
        let is_named = |pin: &&Pin| [pin.repo, pin.short_name()].contains(&name);
        if let Some(pin) = PINS.iter().find(is_named) {
            to.map(|to| choose_languages(to, &Pin::TARGETS))
                .transpose()?;
            return Ok(Self {
                repo: pin.repo.into(),
                revision: Some(pin.revision.into()),
                files: Some(pin.files()),
            });
        }
        let repo = match name.starts_with("opus-") && !name.contains('/') {
            true => format!("Helsinki-NLP/{name}"),
            false => name.into(),
        };
        match repo.split_once('/') {
            Some((owner, name)) if is_plain(owner) && is_plain(name) => Ok(Self {
                repo,
                revision: None,
                files: None,
            }),
            _ => Err(Error::UnknownModel {
                name: name.into(),
                available: PINS.map(|pin| pin.short_name()).join(", "),
            }),
        }
    }

    /// Names the checkpoint in one part of a path.
    pub fn folder_name(&self) -> String {
        let pin = PINS.iter().find(|pin| pin.repo == self.repo);
        pin.map_or_else(
            || self.repo.replace('/', "--"),
            |pin| pin.short_name().into(),
        )
    }
}

/// The hub's rule for each half of a name, which also makes it safe in an address and a path.
fn is_plain(part: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let has_pair = ["--", ".."].iter().any(|pair| part.contains(pair));
    !part.is_empty() && !part.starts_with(['.', '-']) && !has_pair && part.bytes().all(is_allowed)
}

#[derive(Clone, Debug, Serialize)]
pub struct HubFile {
    pub name: String,
    pub size: u64,
    /// The SHA-256 of a large file. For one that Git itself holds, the SHA-1 that Git gives it.
    pub checksum: String,
}

impl HubFile {
    /// Passes only the very bytes that this entry describes.
    pub fn verify(&self, bytes: &[u8]) -> Result<()> {
        let actual = if self.checksum.len() == 2 * Sha1::output_size() {
            let header = Sha1::new_with_prefix(format!("blob {}\0", bytes.len()));
            hex::encode(header.chain_update(bytes).finalize())
        } else {
            sha256(bytes)
        };
        if actual == self.checksum {
            return Ok(());
        }
        Err(mismatch(
            &self.name,
            bytes,
            self.size,
            [self.checksum.clone(), actual],
        ))
    }
}
