//! A file's name, size and checksum, and what is wrong when bytes do not match them.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

/// The largest file that every static host takes.
pub(super) const MAX_FILE_BYTES: usize = 24 << 20;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct FileEntry {
    pub name: String,
    pub size: u64,
    pub sha256: String,
}

impl FileEntry {
    pub fn describe(name: impl Into<String>, bytes: &[u8]) -> Self {
        Self {
            name: name.into(),
            size: bytes.len() as u64,
            sha256: sha256(bytes),
        }
    }

    /// Passes only the very bytes that this entry describes.
    pub fn verify(&self, bytes: &[u8]) -> Result<()> {
        let actual = sha256(bytes);
        if actual == self.sha256 {
            return Ok(());
        }
        Err(mismatch(
            &self.name,
            bytes,
            self.size,
            [self.sha256.clone(), actual],
        ))
    }

    /// Whether a bundle may hold this file: it is small enough, and lies in the bundle's folder.
    pub(super) fn fault(&self) -> Option<String> {
        let Self { name, size, .. } = self;
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if name.is_empty() || name.starts_with('.') || !name.bytes().all(is_plain) {
            return Some(format!("{name:?} is not a plain file name"));
        }
        (*size > MAX_FILE_BYTES as u64)
            .then(|| format!("{name} has {size} bytes, over the limit of 24 MiB"))
    }
}

pub(super) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// What is wrong with bytes that should be `size` many, given their expected and actual checksums.
pub(super) fn mismatch(
    file: &str,
    bytes: &[u8],
    size: u64,
    [expected, actual]: [String; 2],
) -> Error {
    if let Err(error) = refuse_html(file, bytes) {
        return error;
    }
    let (file, length) = (file.into(), bytes.len() as u64);
    if length < size {
        return Error::CutShort {
            file,
            expected: size,
            actual: length,
        };
    }
    Error::WrongChecksum {
        file,
        expected,
        actual,
    }
}

/// Servers answer a wrong address with a page, often with status 200.
fn refuse_html(file: &str, bytes: &[u8]) -> Result<()> {
    // A stream of tensors may open with the same byte, but its index's length has a zero byte too.
    let is_text = !bytes.iter().take(4).any(|&byte| byte == 0);
    if is_text && without_bom(bytes).trim_ascii_start().starts_with(b"<") {
        return Err(Error::HtmlInPlaceOfFile { file: file.into() });
    }
    Ok(())
}

pub(crate) fn parse_json<'a, T: Deserialize<'a>>(file: &str, bytes: &'a [u8]) -> Result<T> {
    refuse_html(file, bytes)?;
    serde_json::from_slice(without_bom(bytes)).map_err(|cause| match cause.is_eof() {
        true => Error::malformed(file, format!("it is cut short ({cause})")),
        false => Error::malformed(file, cause),
    })
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_that_opens_like_a_tag_is_not_taken_for_html() {
        let stream = b"<p\0\0{index}";
        let error = FileEntry::describe("it", stream)
            .verify(&stream[..6])
            .unwrap_err();
        assert_eq!(
            error.to_string(),
            "it is cut short: it has 6 of its 11 bytes"
        );
    }
}
