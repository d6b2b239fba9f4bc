//! Opens a corpus's files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use flate2::bufread::MultiGzDecoder;

use crate::input;

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// What a file's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Lines,
    Tsv,
    Tmx,
}

impl Kind {
    pub fn of(path: &Path) -> Self {
        let name = path.to_string_lossy().to_lowercase();
        match name.trim_end_matches(".gz").rsplit_once('.') {
            Some((_, "tsv" | "tab")) => Self::Tsv,
            Some((_, "tmx")) => Self::Tmx,
            _ => Self::Lines,
        }
    }
}

/// The file's bytes, unpacked if it is gzipped.
pub fn open(path: &Path) -> Result<Box<dyn BufRead>> {
    let open = || -> std::io::Result<Box<dyn BufRead>> {
        let mut file = BufReader::new(File::open(path)?);
        Ok(match file.fill_buf()?.starts_with(GZIP_MAGIC) {
            true => Box::new(BufReader::new(MultiGzDecoder::new(file))),
            false => Box::new(file),
        })
    };
    open().with_context(|| format!("cannot open {}", path.display()))
}

pub fn lines(path: &Path) -> Result<impl Iterator<Item = Result<String>> + use<>> {
    let name = path.display().to_string();
    let mut lines = input::lines(open(path)?, name.clone()).fuse();
    let head: Vec<String> = lines.by_ref().take(2).collect::<Result<_>>()?;
    ensure!(
        !matches!(&head[..], [only] if only.matches('\r').count() > 1),
        "the lines of {name} end in a bare CR; save it with LF or CRLF"
    );
    Ok(head.into_iter().map(Ok).chain(lines))
}

pub fn read_lines(path: &Path) -> Result<Vec<String>> {
    lines(path)?.collect()
}

/// A path that refuses a second reading if it is a pipe, which would then seem empty.
pub struct Rereadable {
    pub path: PathBuf,
    is_pipe: bool,
    was_read: AtomicBool,
}

impl Rereadable {
    pub fn new(path: &Path) -> Result<Self> {
        let metadata =
            fs::metadata(path).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            is_pipe: !metadata.is_file(),
            was_read: AtomicBool::new(false),
        })
    }

    pub fn lines(&self) -> Result<impl Iterator<Item = Result<String>> + use<>> {
        ensure!(
            !(self.is_pipe && self.was_read.swap(true, Ordering::Relaxed)),
            "{} is a pipe, and this command reads it more than once; give a file",
            self.path.display()
        );
        lines(&self.path)
    }
}
