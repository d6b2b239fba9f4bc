//! An input, divided into sentences and the layout between them.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::{Prepared, Setup};

/// The longest input, far above a long novel.
pub const MAX_INPUT_BYTES: usize = 32 << 20;

/// How an input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One segment that is not split further.
    Line,
    Html,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("the input has {actual} bytes, and the limit is {limit}: translate it in pieces")]
    TooLong { actual: usize, limit: usize },
}

#[derive(Clone, Debug)]
pub struct Document {
    input: String,
    spans: Vec<Range<usize>>,
}

impl Document {
    pub fn parse(input: String, format: Format, _source_language: &str) -> Result<Self, Error> {
        if input.len() > MAX_INPUT_BYTES {
            return Err(Error::TooLong {
                actual: input.len(),
                limit: MAX_INPUT_BYTES,
            });
        }
        let pieces: Vec<_> = match format {
            Format::Line => vec![(0, input.as_str())],
            Format::Text | Format::Html => input.split_sentence_bound_indices().collect(),
        };
        let spans = pieces
            .into_iter()
            .filter(|(_, piece)| !piece.trim().is_empty())
            .map(|(at, piece)| {
                at + piece.len() - piece.trim_start().len()..at + piece.trim_end().len()
            })
            .collect();
        Ok(Self { input, spans })
    }

    pub fn input(&self) -> &str {
        &self.input
    }

    /// Where each sentence is, in bytes.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> + '_ {
        self.spans.iter().cloned()
    }

    pub fn prepare(&self, index: usize, _setup: &Setup) -> Prepared {
        Prepared::new(&self.input[self.spans[index].clone()])
    }

    /// The input with its sentences replaced. `None` leaves one as it was written.
    pub fn assemble(&self, translations: &[Option<&str>]) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (span, translation) in self.spans().zip(translations) {
            if let Some(translation) = translation {
                text.push_str(&self.input[copied..span.start]);
                text.push_str(translation);
                copied = span.end;
            }
        }
        text + &self.input[copied..]
    }
}
