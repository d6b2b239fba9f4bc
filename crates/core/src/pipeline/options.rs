//! What a caller can ask of one request.

use std::collections::BTreeMap;
use std::str::FromStr;

use qhat_text::Format;

use crate::{Error, Result, check_range};

const MAX_BEAM: usize = 16;

#[derive(Clone, Debug)]
pub struct Options {
    /// Predict the quality, and decode nothing.
    pub assess_only: bool,
    pub gate: Gate,
    /// Replaces the bundle's limit of q̂ for `poor`.
    pub threshold: Option<f32>,
    /// The width of the search; 1 is greedy.
    pub beam: usize,
    pub format: Format,
    /// Fixed translations. A term that maps to itself is kept as it is.
    pub terms: BTreeMap<String, String>,
    pub offsets: Offsets,
    /// Whether to reuse, and remember, what the model made of recent sentences.
    pub cache: bool,
    /// `(index, count)`: only every `count`th sentence from `index` on, as others do the rest.
    pub share: (usize, usize),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            assess_only: false,
            gate: Gate::Skip,
            threshold: None,
            beam: 1,
            format: Format::Text,
            terms: BTreeMap::new(),
            offsets: Offsets::Bytes,
            cache: true,
            share: (0, 1),
        }
    }
}

impl Options {
    pub fn validate(&self) -> Result<()> {
        check_range("beam", self.beam, 1..=MAX_BEAM)?;
        let is_unusable = |side: &&String| {
            side.is_empty() || side.trim() != *side || side.contains(char::is_control)
        };
        if let Some(side) = self
            .terms
            .iter()
            .flat_map(|(term, translation)| [term, translation])
            .find(is_unusable)
        {
            return Err(Error::InvalidOption {
                name: "a term or its translation",
                expected: "text on one line with no space around it".into(),
                actual: format!("{side:?}"),
            });
        }
        self.threshold.map_or(Ok(()), |threshold| {
            check_range("threshold", threshold, 0.0..=1.0)
        })
    }
}

/// What becomes of a sentence that is `poor` before decoding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gate {
    /// It is withheld.
    Skip,
    /// It is decoded, and keeps its verdict.
    Warn,
}

impl FromStr for Gate {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "skip" => Ok(Self::Skip),
            "warn" => Ok(Self::Warn),
            _ => Err(Error::InvalidOption {
                name: "gate",
                expected: "skip or warn".into(),
                actual: format!("{name:?}"),
            }),
        }
    }
}

/// The unit of the offsets in a result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offsets {
    Bytes,
    /// As JavaScript counts.
    Utf16,
}
