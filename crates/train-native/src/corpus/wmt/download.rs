//! Downloads a large file to disk, going on from where an earlier try stopped.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use ureq::http::StatusCode;

use crate::http;
use crate::progress::{self, note};

fn checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (BufReader::new(File::open(path)?), Sha256::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hash.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hex::encode(hash.finalize()))
}

/// Adds to `partial` what it lacks. Says whether any of its earlier bytes were kept.
fn complete(address: &str, partial: &Path) -> Result<bool> {
    let held = fs::metadata(partial).map_or(0, |file| file.len());
    // The checksum is that of the packed bytes, so nothing may unpack them on the way.
    let mut request = http::client()
        .get(address)
        .header("Accept-Encoding", "identity");
    if held > 0 {
        request = request.header("Range", format!("bytes={held}-"));
    }
    let response = match request.call() {
        Err(ureq::Error::StatusCode(code))
            if code == StatusCode::RANGE_NOT_SATISFIABLE && held > 0 =>
        {
            return Ok(true);
        }
        response => response?,
    };
    let resumes = held > 0 && response.status() == StatusCode::PARTIAL_CONTENT;
    let mut file = match resumes {
        true => File::options().append(true).open(partial)?,
        false => File::create(partial)?,
    };
    let body = response.into_body();
    let bar = progress::bytes("downloading", body.content_length().unwrap_or(0));
    io::copy(&mut bar.wrap_read(body.into_reader()), &mut file)
        .context("it broke off; run the command again to go on from there")?;
    Ok(resumes)
}

/// Makes `path` the file with this checksum, from `address` unless it is there already.
pub fn verified(address: &str, sha256: &str, path: &Path) -> Result<()> {
    if checksum(path).is_ok_and(|actual| actual == sha256) {
        return Ok(());
    }
    note(format!("downloading {address}"));
    let partial = path.with_added_extension("part");
    loop {
        let was_resumed = complete(address, &partial)?;
        let actual = checksum(&partial)?;
        if actual == sha256 {
            return Ok(fs::rename(&partial, path)?);
        }
        fs::remove_file(&partial)?;
        // The earlier bytes may have been the bad ones.
        if !was_resumed {
            bail!("its checksum is wrong: SHA-256 {actual}, and not {sha256}");
        }
    }
}
