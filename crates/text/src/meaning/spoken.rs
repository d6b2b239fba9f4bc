//! Numbers said in groups: "seven forty-five" may be a time, a price or a room.

use super::cues::Cues;
use crate::chars::is_digit;
use crate::language::Language;
use crate::token::Token;
use crate::{Finding, Verdict};

/// Takes tokens whose numbers have been respelled.
pub fn ambiguous(tokens: &[Token], language: &Language) -> Option<Finding> {
    let cues = Cues::of(language);
    tokens.windows(3).find_map(|window| {
        let [first, gap, second] = window else {
            return None;
        };
        // Digits that stand for a longer span were written in words.
        let is_respelled =
            second.text.chars().all(is_digit) && second.span.len() > second.text.len();
        let is_grouped = is_respelled
            && gap.is_space()
            && cues.cardinals.contains_key(&*first.text.to_lowercase());
        is_grouped.then(|| {
            let message = "This number can be read in several ways. Write it in digits.";
            Finding::new(
                "ambiguous-number",
                Verdict::Check,
                message.to_owned(),
                first.span.start..second.span.end,
            )
        })
    })
}
