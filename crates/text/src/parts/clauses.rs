//! Where a sentence can be divided with the least harm.

use crate::language::Language;
use crate::token::Token;

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boundary {
    /// Between tokens with no space.
    Touching,
    /// After an article, a preposition or an abbreviation.
    Leaning,
    Space,
    Conjunction,
    Comma,
    Clause,
    Sentence,
}

/// The boundary before the token at `at`, which is not the first.
fn before(part: &[Token], at: usize, language: &Language) -> Boundary {
    let opens_clause = part
        .get(at + 1)
        .is_some_and(|next| language.clauses.has(&next.text));
    let is_abbreviation = |word: &Token| word.text.len() < 3 || language.titles.has(&word.text);
    match &part[at - 1] {
        last if last.is_symbol("。！？；") => Boundary::Sentence,
        last if last.is_symbol("，：") => Boundary::Clause,
        last if last.is_symbol("、") => Boundary::Comma,
        last if last.is_symbol(",;:!?") && part[at].is_unspaced() => Boundary::Clause,
        _ if !part[at].is_space() => Boundary::Touching,
        last if last.is_symbol(".") && at > 1 && is_abbreviation(&part[at - 2]) => {
            Boundary::Leaning
        }
        last if last.is_symbol(".!?;؟؛।") => Boundary::Sentence,
        last if last.is_symbol(":–—") || (last.is_symbol(",") && opens_clause) => {
            Boundary::Clause
        }
        last if last.is_symbol(",،") => Boundary::Comma,
        _ if opens_clause => Boundary::Conjunction,
        last if language.joining.has(&last.text) => Boundary::Leaning,
        _ => Boundary::Space,
    }
}

/// The strongest boundary near the middle of `part`, and the index of the token after it.
pub fn strongest(part: &[Token], language: &Language) -> Option<(Boundary, usize)> {
    let margin = (part.len() / 6).max(1);
    let boundaries = (margin..=part.len() - margin).map(|at| (before(part, at, language), at));
    boundaries.max_by_key(|&(boundary, at)| (boundary, part.len() - at.abs_diff(part.len() / 2)))
}
