//! Ordinals that go around the model, because it would stop at their full stop.

use std::ops::Range;

use crate::chars::{Chars, is_digit};
use crate::token::Token;

/// The digits of a word that may be an ordinal: "21st", or a bare "21".
pub fn digits(token: &Token) -> Option<&str> {
    let (digits, ending) = token.text.split_at(token.text.run_length(is_digit));
    let is_ordinal =
        (1..=3).contains(&digits.len()) && ["", "st", "nd", "rd", "th"].contains(&ending);
    (token.is_word() && is_ordinal).then_some(digits)
}

/// Sends the tokens at the input bytes `cuts` around the model as "21.", and with them all plain
/// ordinals: after a "1." the model would expect a "21.".
pub fn guard(tokens: &mut [Token], cuts: &[Range<usize>]) {
    for token in tokens.iter_mut().filter(|_| !cuts.is_empty()) {
        if let Some(digits) = digits(token)
            && (digits != token.text || cuts.contains(&token.span))
        {
            token.text = format!("{digits}.");
            token.keep();
        }
    }
}

/// Whether the kept `run` ends in an ordinal that was guarded.
pub fn is_guarded(run: &[Token]) -> bool {
    let digits = run.last().and_then(|last| last.text.strip_suffix('.'));
    digits.is_some_and(|digits| !digits.is_empty() && digits.chars().all(is_digit))
}

/// The length of the ending and the stop that a model wrote after the label, at the start of `text`.
pub fn ending_length(text: &str) -> usize {
    let letters = text.run_length(char::is_alphabetic);
    letters + usize::from(text[letters..].starts_with('.'))
}
