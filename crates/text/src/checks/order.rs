//! Whether placeholders that a program fills in one after another are still in their order.

use crate::finding::quoted;
use crate::protect::placeholders::has_unnumbered;
use crate::token::Token;
use crate::{Finding, Verdict};

pub const CODE: &str = "span-moved";

pub fn check(output: &[Token]) -> Option<Finding> {
    let unnumbered: Vec<_> = output
        .iter()
        .filter(|token| token.kept && has_unnumbered(&token.text))
        .collect();
    let swapped = unnumbered
        .windows(2)
        .find(|pair| pair[0].span.start > pair[1].span.start)?;
    let message = format!(
        "{} and {} changed places, so each would get the other's value. Number or name them.",
        quoted(&swapped[1].text),
        quoted(&swapped[0].text)
    );
    let span = swapped[1].span.start..swapped[0].span.end;
    Some(Finding::new(CODE, Verdict::Poor, message, span))
}
