//! Marks each byte of a sentence as prose, literal or markup.

use std::ops::Range;

use crate::flat::mark;
use crate::language::Language;
use crate::markup::{Pair, access_key, markdown};
use crate::protect::enclosed::{self, Enclosure};
use crate::protect::patterns;
use crate::protect::shapes::PLACEHOLDER_FILLER;
use crate::split::{MAX_SENTENCE_BYTES, continuation_length};

/// What each byte of a sentence is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prose,
    Literal,
    /// Markdown, or the quotation or comment signs of a wrapped line.
    Skipped,
    Mark,
}

/// `text` with each of `spans` overwritten by its filler, so that offsets hold.
fn blanked(text: &str, spans: impl Iterator<Item = (Range<usize>, char)>) -> String {
    let mut blanked = text.to_owned();
    for (span, filler) in spans {
        blanked.replace_range(span.clone(), &filler.to_string().repeat(span.len()));
    }
    blanked
}

/// The role of each byte, and the Markdown pairs.
pub fn roles(text: &str, is_html: bool, language: &Language) -> (Vec<Role>, Vec<Pair>) {
    // Only a run with no gap at all stays this long, even with the tags around a sentence.
    if text.len() > 3 * MAX_SENTENCE_BYTES && !text.contains(mark::is_any) {
        return (vec![Role::Literal; text.len()], Vec::new());
    }
    let enclosed = enclosed::find(text);
    // A placeholder may be part of an address; other enclosures end one.
    let fillers = enclosed
        .iter()
        .flat_map(|(span, enclosure)| match enclosure {
            Enclosure::Placeholder => vec![
                (span.start..span.start + 1, 'x'),
                (span.start + 1..span.end, PLACEHOLDER_FILLER),
            ],
            Enclosure::LinkTarget(open) => vec![(*open..open + 1, ' '), (span.clone(), ' ')],
            _ => vec![(span.clone(), ' ')],
        });
    let unenclosed = blanked(text, fillers);
    let shaped = patterns::find(&unenclosed, language);

    let mut roles = vec![Role::Prose; text.len()];
    for span in enclosed.iter().map(|(span, _)| span).chain(&shaped) {
        roles[span.clone()].fill(Role::Literal);
    }
    if is_html {
        text.match_indices(mark::is_any)
            .for_each(|(at, mark)| roles[at..at + mark.len()].fill(Role::Mark));
        return (roles, Vec::new());
    }
    let prose = blanked(&unenclosed, shaped.into_iter().map(|span| (span, ' ')));
    let mut pairs = markdown::pairs(text, &prose, &enclosed);
    if pairs.is_empty() {
        pairs.extend(access_key::pair(&prose, language));
    }
    for (at, _) in text
        .match_indices('\n')
        .filter(|(at, _)| roles[*at] == Role::Prose)
        .collect::<Vec<_>>()
    {
        roles[at + 1..][..continuation_length(&text[at + 1..])].fill(Role::Skipped);
    }
    for span in pairs.iter().flat_map(|pair| [&pair.open, &pair.close]) {
        roles[span.clone()].fill(Role::Skipped);
    }
    (roles, pairs)
}
