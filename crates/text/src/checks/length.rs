//! Whether the translation is about as long as the source calls for.

use super::completeness::lost_sentence;
use crate::language::Language;
use crate::token::{Token, span_of};
use crate::{Ending, Finding, Verdict, script};

pub const TOO_SHORT: &str = "too-short";
pub const TOO_LONG: &str = "too-long";
pub const LENGTH_CAP: &str = "length-cap";
/// Letters by which a short text may differ from its translation, beyond any ratio.
const SLACK: usize = 10;

fn size(tokens: &[Token]) -> usize {
    let words = tokens.iter().filter(|token| token.is_word());
    words.map(|word| script::size(&word.text)).sum::<f32>() as usize
}

pub fn check(
    source: &[Token],
    output: &[Token],
    ending: Ending,
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    if ending != Ending::LengthCap
        && let Some(lost) = lost_sentence(source, output, [from, to])
    {
        return Some(lost);
    }
    let (wanted, written) = (size(source), size(output));
    // Four fifths of the usual length, or three fifths of the source's if that is not known.
    let least = from
        .length
        .zip(to.length)
        .map_or(3 * wanted / 5, |(from, to)| 4 * wanted * to / (5 * from));
    let (code, verdict, message) = match ending {
        Ending::LengthCap => (
            LENGTH_CAP,
            Verdict::Poor,
            "The translation reached the length limit and is cut off.",
        ),
        _ if written == 0 || 3 * written + 2 * SLACK < wanted => (
            TOO_SHORT,
            Verdict::Poor,
            "Most of the text is missing from the translation.",
        ),
        _ if written + SLACK < least => (
            TOO_SHORT,
            Verdict::Check,
            "The translation is so short that some of the text may be missing.",
        ),
        _ if written > 3 * wanted + 3 * SLACK => (
            TOO_LONG,
            Verdict::Poor,
            "The translation is so long that most of it must be made up.",
        ),
        _ if written > 2 * wanted + 3 * SLACK => (
            TOO_LONG,
            Verdict::Check,
            "The translation is so long that it may add something.",
        ),
        _ => return None,
    };
    Some(Finding::new(code, verdict, message, span_of(source)))
}
