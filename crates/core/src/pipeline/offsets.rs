//! Byte offsets to UTF-16 offsets, in time that is linear over a document.

use super::Sentence;

/// A place in the input, in both units. It moves only as far as the next offset is from the last.
#[derive(Default)]
pub(super) struct Utf16Cursor {
    bytes: usize,
    units: usize,
}

impl Utf16Cursor {
    pub fn convert(&mut self, input: &str, sentence: &mut Sentence) {
        let reasons = sentence
            .reasons
            .iter_mut()
            .flat_map(|reason| [&mut reason.start, &mut reason.end]);
        for offset in [&mut sentence.start]
            .into_iter()
            .chain(reasons.flatten())
            .chain([&mut sentence.end])
        {
            *offset = self.seek(input, *offset);
        }
    }

    fn seek(&mut self, input: &str, bytes: usize) -> usize {
        if bytes >= self.bytes {
            self.units += input[self.bytes..bytes].encode_utf16().count();
        } else {
            self.units -= input[bytes..self.bytes].encode_utf16().count();
        }
        self.bytes = bytes;
        self.units
    }
}
