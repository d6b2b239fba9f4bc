//! The way back from what the model reads to the words of the input.

use std::ops::Range;

use crate::language::Language;
use crate::meaning::wording::Wording;
use crate::protect::stand_ins::Masked;

/// A word, a sign or a stand-in of a part, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Bytes in the part.
    pub shown: Range<usize>,
    /// Bytes in the input.
    pub span: Range<usize>,
    /// Whether it says something of its own, unlike a function word, a number, a sign or a stand-in.
    pub is_content: bool,
}

/// The origins of one part, in order. Spaces have none, and nor does a full stop that was added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origins(Vec<Origin>);

impl Origins {
    pub(crate) fn new(question: &Masked, language: &Language) -> Self {
        let wording = Wording::new(&question.tokens, language);
        let mut is_content = vec![false; question.tokens.len()];
        for word in wording.lettered() {
            is_content[word.index] = wording.is_content(word);
        }
        let origins = question.pieces().map(|(shown, index, span)| Origin {
            shown,
            span,
            is_content: is_content[index],
        });
        Self(origins.filter(|origin| !origin.span.is_empty()).collect())
    }

    pub fn all(&self) -> &[Origin] {
        &self.0
    }

    /// The first that overlaps these bytes of the part, such as those of one of the model's tokens.
    pub fn of(&self, shown: Range<usize>) -> Option<&Origin> {
        let before = self
            .0
            .partition_point(|origin| origin.shown.end <= shown.start);
        self.0
            .get(before)
            .filter(|origin| origin.shown.start < shown.end)
    }
}
