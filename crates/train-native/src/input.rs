//! Users' bytes to text: UTF-8, with or without a byte-order mark.

use std::io::{BufRead, Read};

use anyhow::{Context, Result, anyhow, ensure};
use qhat_core::text::MAX_INPUT_BYTES;

/// Reading one byte past the limit shows that it is exceeded, without reading all that follows.
const READ_LIMIT: u64 = MAX_INPUT_BYTES as u64 + 1;

/// All of the input.
pub fn whole(reader: impl Read, name: &str) -> Result<String> {
    let mut bytes = vec![];
    reader
        .take(READ_LIMIT)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    decode(bytes, name, 1)
}

/// Each line, without its LF or CRLF. A bare CR ends no line.
pub fn lines(
    mut reader: impl BufRead,
    name: impl AsRef<str>,
) -> impl Iterator<Item = Result<String>> {
    (1..).map_while(move |number| {
        let name = name.as_ref();
        let mut bytes = vec![];
        match reader
            .by_ref()
            .take(READ_LIMIT)
            .read_until(b'\n', &mut bytes)
        {
            Ok(0) => None,
            Ok(_) => {
                if bytes.pop_if(|byte| *byte == b'\n').is_some() {
                    bytes.pop_if(|byte| *byte == b'\r');
                }
                Some(decode(bytes, name, number))
            }
            Err(cause) => Some(Err(cause).with_context(|| format!("cannot read {name}"))),
        }
    })
}

fn decode(bytes: Vec<u8>, name: &str, first_line: usize) -> Result<String> {
    ensure!(
        bytes.len() <= MAX_INPUT_BYTES,
        "{name} has a text over the limit of {MAX_INPUT_BYTES} bytes, from line {first_line}"
    );
    let not_utf8 = |before: &[u8], cause: &str| {
        let line = first_line + before.iter().filter(|&&byte| byte == b'\n').count();
        anyhow!("{name} is not UTF-8 text at line {line}{cause}; save it as UTF-8")
    };
    // UTF-16 with no byte-order mark would pass for UTF-8 that is full of zeros.
    if let Some(at) = bytes.iter().position(|&byte| byte == 0) {
        return Err(not_utf8(&bytes[..at], ", which has a zero byte"));
    }
    let mut text = String::from_utf8(bytes)
        .map_err(|error| not_utf8(&error.as_bytes()[..error.utf8_error().valid_up_to()], ""))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bom_crlf_and_a_missing_last_newline_change_nothing() {
        let read: Vec<String> = lines("\u{feff}a\r\n\r\nb\rc".as_bytes(), "it")
            .map(Result::unwrap)
            .collect();
        assert_eq!(read, ["a", "", "b\rc"]);
    }

    #[test]
    fn other_encodings_are_refused_with_their_line() {
        for (bytes, cause) in [
            (&b"tea\ncaf\xe9\n"[..], ""),
            (b"tea\nt\0e\0a\0", ", which has a zero byte"),
        ] {
            let expected = format!("it is not UTF-8 text at line 2{cause}; save it as UTF-8");
            assert_eq!(whole(bytes, "it").unwrap_err().to_string(), expected);
            assert_eq!(
                lines(bytes, "it").nth(1).unwrap().unwrap_err().to_string(),
                expected
            );
        }
    }
}
