//! Text as a reader sees it, with a way back to the input.
//!
//! Flattening HTML decodes its entities and turns each tag into a one-character mark, so that
//! one splitter and one reader serve HTML and plain text alike.

use std::ops::Range;

/// Marks are Unicode noncharacters, which are reserved for a program's own use.
pub mod mark {
    pub const OPEN: char = '\u{FDD0}';
    pub const CLOSE: char = '\u{FDD1}';
    /// An end tag that does not belong to the last start tag.
    pub const STRAY: char = '\u{FDD2}';
    /// An element that is left alone and reads as a noun, such as `code`.
    pub const ELEMENT: char = '\u{FDD3}';
    /// A void or empty element, such as `img`: a noun inside a sentence, and layout at its edge.
    pub const VOID: char = '\u{FDD4}';
    /// A comment, or an empty element that is attached to a word.
    pub const SILENT: char = '\u{FDD5}';
    /// What ends a sentence, such as a block's tag.
    pub const BREAK: char = '\u{FDD6}';

    pub fn is_any(c: char) -> bool {
        (OPEN..=BREAK).contains(&c)
    }

    pub fn is_closing(c: char) -> bool {
        c == CLOSE || c == STRAY
    }

    /// Whether `c` is a mark that a sentence can do without.
    pub fn is_layout(c: char) -> bool {
        is_any(c) && c != ELEMENT
    }
}

/// A stretch of flat text that starts at `at` and came from `origin`.
#[derive(Clone, Debug)]
struct Piece {
    at: usize,
    origin: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Flat {
    text: String,
    pieces: Vec<Piece>,
}

impl Flat {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str, origin: Range<usize>) {
        if !text.is_empty() {
            self.pieces.push(Piece {
                at: self.text.len(),
                origin,
            });
            self.text.push_str(text);
        }
    }

    pub fn push_mark(&mut self, mark: char, origin: Range<usize>) {
        if mark != mark::BREAK || !self.text.ends_with(mark) {
            self.push(mark.encode_utf8(&mut [0; 4]), origin);
        }
    }

    /// Removes the last piece, and gives its origin.
    pub fn pop(&mut self) -> Option<Range<usize>> {
        let piece = self.pieces.pop()?;
        self.text.truncate(piece.at);
        Some(piece.origin)
    }

    /// The input bytes behind the flat byte at `at`: one, or a whole tag or entity.
    fn origin_of_byte(&self, at: usize) -> Range<usize> {
        let next = self.pieces.partition_point(|piece| piece.at <= at);
        let Piece { at: start, origin } = &self.pieces[next - 1];
        let end = self
            .pieces
            .get(next)
            .map_or(self.text.len(), |piece| piece.at);
        if end - start == origin.len() {
            origin.start + at - start..origin.start + at - start + 1
        } else {
            origin.clone()
        }
    }

    /// The input bytes behind `range`, which is not empty.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        self.origin_of_byte(range.start).start..self.origin_of_byte(range.end - 1).end
    }
}

/// One sentence's text, flat if it came from HTML.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    /// Where `text` starts, in `flat` or else in the input.
    pub start: usize,
    pub flat: Option<&'a Flat>,
}

impl Excerpt<'_> {
    /// The input bytes behind `range` of the text.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let range = shifted(range, self.start);
        self.flat.map_or(range.clone(), |flat| flat.origin(range))
    }
}

pub fn shifted(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// `text`, which starts at byte `start` of the input, with the sorted `edits` made.
pub fn splice<'a>(
    text: &str,
    start: usize,
    edits: impl Iterator<Item = (Range<usize>, &'a str)>,
) -> String {
    let mut spliced = String::with_capacity(text.len());
    let mut copied = 0;
    for (span, replacement) in edits {
        spliced.push_str(&text[copied..span.start - start]);
        spliced.push_str(replacement);
        copied = span.end - start;
    }
    spliced + &text[copied..]
}
