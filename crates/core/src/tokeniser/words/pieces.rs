//! Text to words and signs, and back.

use std::borrow::Cow;

/// Marks the side on which a token touches its neighbour. No piece holds white space of its own.
pub(super) const GLUE: &str = "\t";

/// A run of letters and digits, or any other one character.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub text: &'a str,
    /// Whether it touches the piece before it, and the one after.
    touches: [bool; 2],
}

impl<'a> Piece<'a> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphanumeric)
    }

    /// Only signs carry marks, so that a word is one token wherever it stands.
    pub fn marked(&self) -> Cow<'a, str> {
        if self.is_word() {
            return self.text.into();
        }
        let [left, right] = self.touches.map(|touches| if touches { GLUE } else { "" });
        [left, self.text, right].concat().into()
    }
}

pub(super) fn split(text: &str) -> impl Iterator<Item = Piece<'_>> {
    text.split_whitespace().flat_map(|chunk| {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = &chunk[start..];
            let word = rest.len() - rest.trim_start_matches(char::is_alphanumeric).len();
            let length = word.max(rest.chars().next()?.len_utf8());
            let touches = [start > 0, length < rest.len()];
            start += length;
            Some(Piece {
                text: &rest[..length],
                touches,
            })
        })
    })
}

pub(super) fn join<'a>(marked: impl Iterator<Item = &'a str>) -> String {
    let (mut text, mut is_glued) = (String::new(), true);
    for token in marked {
        if !is_glued && !token.starts_with(GLUE) {
            text.push(' ');
        }
        text += token.trim();
        is_glued = token.ends_with(GLUE);
    }
    text
}
