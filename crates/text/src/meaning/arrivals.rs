//! Which words of a source the dictionary finds again in a translation.

use std::ops::Range;

use super::matching::Matching;
use super::sought::Fate;
use super::wording::Wording;
use crate::Setup;
use crate::token::{lex, lex_output};

/// Each content word's bytes in `source`, and whether `translation` has a counterpart of it.
/// None without a dictionary.
pub fn arrivals(
    source: &str,
    translation: &str,
    setup: &Setup,
) -> Option<Vec<(Range<usize>, bool)>> {
    let ([from, to], tokens) = (setup.languages(), [lex(source), lex_output(translation)]);
    let (source, output) = (Wording::new(&tokens[0], from), Wording::new(&tokens[1], to));
    let stated = Matching::new(&source, &output, setup.dictionary?).stated;
    let content = stated.iter().filter(|it| source.is_content(it.word));
    Some(
        content
            .map(|it| (it.word.token.span.clone(), it.fate == Fate::Arrived))
            .collect(),
    )
}
