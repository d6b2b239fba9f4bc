//! The WMT15 English-German corpora, from their archives to aligned files.

mod download;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Corpus, file};
use crate::progress::note;

const LANGUAGES: [&str; 2] = ["en", "de"];

#[derive(Clone, Copy)]
pub struct Archive<'a> {
    pub address: &'a str,
    pub sha256: &'a str,
    /// The base name of the two wanted members, without their language.
    pub member: &'a str,
    /// The set that they become part of.
    pub set: &'a str,
}

/// Bojar et al. (2015), "Findings of the 2015 Workshop on Statistical Machine Translation".
/// The checksums are those that TensorFlow Datasets lists.
pub const WMT15: [Archive; 4] = [
    Archive {
        address: "https://www.statmt.org/wmt13/training-parallel-europarl-v7.tgz",
        sha256: "0224c7c710c8a063dfd893b0cc0830202d61f4c75c17eb8e31836103d27d96e7",
        member: "europarl-v7.de-en",
        set: "train",
    },
    Archive {
        address: "https://www.statmt.org/wmt13/training-parallel-commoncrawl.tgz",
        sha256: "c7a74e2ea01ac6c920123108627e35278d4ccb5701e15428ffa34de86fa3a9e5",
        member: "commoncrawl.de-en",
        set: "train",
    },
    Archive {
        address: "https://www.statmt.org/wmt15/training-parallel-nc-v10.tgz",
        sha256: "11e053e7ea29e87e69a1ad05e61cb559820947ecec144ea8c1d6cf05017c9602",
        member: "news-commentary-v10.de-en",
        set: "train",
    },
    Archive {
        address: "https://data.statmt.org/wmt19/translation-task/dev.tgz",
        sha256: "7a7deccf82ebb05ba508dba5eb21356492224e8f630ec4f992132b029b4b25e7",
        member: "newstest2013",
        set: "newstest2013",
    },
];

impl Archive<'_> {
    fn name(&self) -> &str {
        self.address.rsplit('/').next().unwrap_or(self.address)
    }
}

fn sides(folder: &Path, stem: &str) -> [PathBuf; 2] {
    LANGUAGES.map(|language| folder.join(format!("{stem}.{language}")))
}

/// Copies each member of `archive` that has the base name of one of `wanted` there.
fn extract(archive: &Path, wanted: &[PathBuf; 2]) -> Result<()> {
    let mut missing = Vec::from_iter(wanted);
    let mut members = tar::Archive::new(file::open(archive)?);
    for member in members.entries()? {
        let mut member = member?;
        let name = member.path()?.into_owned();
        let is_it = |path: &mut &PathBuf| path.file_name() == name.file_name();
        if let Some(path) = missing.extract_if(.., is_it).next() {
            io::copy(&mut member, &mut File::create(path)?)?;
        }
        if missing.is_empty() {
            break;
        }
    }
    let name = missing.first().and_then(|path| path.file_name());
    ensure!(
        name.is_none(),
        "it has no {}",
        name.unwrap_or_default().display()
    );
    Ok(())
}

/// Joins the pairs of `archives` into one set in `out`, which appears only when it is whole.
fn write_set(archives: &[Archive], downloads: &Path, out: &Path) -> Result<()> {
    let (scratch, set) = (TempDir::new_in(out)?, archives[0].set);
    let drafts = sides(scratch.path(), "draft");
    let [sources, references] = drafts
        .each_ref()
        .map(|path| File::create(path).map(BufWriter::new));
    let (mut sources, mut references, mut count) = (sources?, references?, 0);
    for archive in archives {
        note(format!("unpacking {}", archive.name()));
        let members = sides(scratch.path(), archive.member);
        extract(&downloads.join(archive.name()), &members)
            .with_context(|| format!("cannot unpack {}", archive.name()))?;
        for pair in Corpus::new(&members[0], Some(&members[1]), LANGUAGES)?.pairs() {
            let pair = pair?;
            writeln!(sources, "{}", pair.source)?;
            writeln!(references, "{}", pair.reference)?;
            count += 1;
        }
        members.iter().try_for_each(fs::remove_file)?;
    }
    for file in [sources, references] {
        file.into_inner()?.sync_all()?;
    }
    for (draft, path) in drafts.iter().zip(sides(out, set)) {
        fs::rename(draft, path)?;
    }
    note(format!(
        "{}.{{en,de}}: {count} pairs",
        out.join(set).display()
    ));
    Ok(())
}

/// Makes each set of `archives` in `out`. A `mirror` is the address of a folder that holds them all.
pub fn fetch(archives: &[Archive], mirror: Option<&str>, out: &Path) -> Result<()> {
    let downloads = out.join("downloads");
    fs::create_dir_all(&downloads)
        .with_context(|| format!("cannot make {}", downloads.display()))?;
    for archive in archives {
        let mirrored =
            mirror.map(|base| format!("{}/{}", base.trim_end_matches('/'), archive.name()));
        let address = mirrored.as_deref().unwrap_or(archive.address);
        download::verified(address, archive.sha256, &downloads.join(archive.name()))
            .with_context(|| format!("cannot download {address}"))?;
    }
    for set in archives.chunk_by(|a, b| a.set == b.set) {
        write_set(set, &downloads, out).with_context(|| format!("cannot make {}", set[0].set))?;
    }
    Ok(())
}
