//! Literals between delimiters, which may hold spaces and full stops.

use std::collections::BTreeMap;
use std::ops::Range;

use super::colours;
use crate::chars::Chars;

/// Delimiters further apart than this do not belong together.
const MAX_BYTES: usize = 2000;

/// Pairs of signs whose inside is no prose.
const VERBATIM: [(&str, &str); 6] = [
    ("<%", "%>"),
    ("<?", "?>"),
    ("<code>", "</code>"),
    ("<kbd>", "</kbd>"),
    ("<samp>", "</samp>"),
    ("<var>", "</var>"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enclosure {
    /// `` `make` ``, `<kbd>Enter</kbd>`, `<% code %>`
    Code,
    /// `{name}`, `{{user}}`, `${HOME}`, `$(name)`, `[[page]]`, `[NAME]`
    Placeholder,
    /// `<b>`, `</s>`, `<your name>`
    Tag,
    /// A terminal's colour codes.
    Colour,
    /// The `](url)` or `][label]` of a Markdown link whose text opens at this byte.
    LinkTarget(usize),
}

/// For each bracket that is closed soon enough, the byte after its partner.
fn partners(text: &str) -> BTreeMap<usize, usize> {
    let mut open: [Vec<usize>; 3] = Default::default();
    let mut partners = BTreeMap::new();
    for (at, byte) in text.bytes().enumerate() {
        if let Some(kind) = b"{[(".iter().position(|&bracket| bracket == byte) {
            open[kind].push(at);
        } else if let Some(kind) = b"}])".iter().position(|&bracket| bracket == byte) {
            partners.extend(
                open[kind]
                    .pop()
                    .filter(|start| at - start < MAX_BYTES)
                    .map(|start| (start, at + 1)),
            );
        }
    }
    partners
}

/// The length of the code that opens `text` with `opening` bytes and ends with `closer`.
fn code_length(text: &str, opening: usize, closer: &str) -> Option<usize> {
    let near = &text[opening..text.floor_char_boundary(MAX_BYTES).max(opening)];
    memchr::memmem::find(near.as_bytes(), closer.as_bytes()).map(|at| opening + at + closer.len())
}

fn verbatim_length(text: &str) -> Option<usize> {
    let (opener, closer) = VERBATIM
        .iter()
        .find(|(opener, _)| text.starts_with(opener))?;
    code_length(text, opener.len(), closer)
}

fn tag_length(text: &str, follows_word: bool) -> Option<usize> {
    let length = text[1..]
        .bytes()
        .take(MAX_BYTES)
        .position(|byte| matches!(byte, b'<' | b'>'))?;
    let inside = text[1..=length].trim_start_matches('/');
    let is_named = inside.starts_with(|c: char| c.is_ascii_alphabetic() || "|%?!".contains(c));
    let is_numbered = !inside.is_empty()
        && inside
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'/');
    // "x<y and y>z"
    let is_comparison = follows_word && inside.contains(' ') && !inside.contains(['=', '/']);
    (text[1 + length..].starts_with('>') && (is_named || is_numbered) && !is_comparison)
        .then_some(length + 2)
}

fn bracketed(
    text: &str,
    at: usize,
    partners: &BTreeMap<usize, usize>,
) -> Option<(Range<usize>, Enclosure)> {
    let end = *partners.get(&at)?;
    let inside = &text[at + 1..end - 1];
    let target_end = partners.get(&end).filter(|&&target_end| {
        let target = &text[end + 1..target_end - 1];
        let is_note = inside
            .bytes()
            .chain(target.bytes())
            .all(|byte| byte.is_ascii_digit());
        !text[end..].starts_with('{')
            && !is_note
            && (!target.contains(' ') || target.ends_with('"'))
    });
    let is_name = inside.len() > 1
        && inside
            .chars()
            .all(|c| c.is_ascii_uppercase() || c == '_' || c == ' ');
    match target_end {
        Some(&target_end) => Some((end - 1..target_end, Enclosure::LinkTarget(at))),
        None => (is_name || (inside.starts_with('[') && inside.ends_with(']')))
            .then_some((at..end, Enclosure::Placeholder)),
    }
}

/// The enclosed literals of `text`, in order and apart.
pub fn find(text: &str) -> Vec<(Range<usize>, Enclosure)> {
    let partners = partners(text);
    let mut found: Vec<(Range<usize>, Enclosure)> = Vec::new();
    let mut targets = BTreeMap::new();
    let mut at = 0;
    while let Some(skipped) = text[at..].find(['`', '{', '<', '[', ']', '$', '\\', '\u{1B}']) {
        let floor = found.last().map_or(0, |(span, _)| span.end);
        at += skipped;
        let (before, rest) = text.split_at(at);
        let follows_word = before.ends_with(char::is_alphanumeric);
        let ticks = rest.bytes().take_while(|&byte| byte == b'`').count();
        let literal = match rest.as_bytes()[0] {
            b'`' if follows_word => None,
            b'`' => code_length(rest, ticks, &rest[..ticks])
                .map(|length| (at..at + length, Enclosure::Code)),
            b'<' => match verbatim_length(rest) {
                Some(length) => Some((at..at + length, Enclosure::Code)),
                None => {
                    tag_length(rest, follows_word).map(|length| (at..at + length, Enclosure::Tag))
                }
            },
            b'$' => partners
                .get(&(at + 1))
                .filter(|_| rest.strip_prefix("$(").is_some_and(str::starts_letter))
                .map(|&end| (at..end, Enclosure::Placeholder)),
            b'\\' | 0x1B => colours::run(text, at).map(|span| (span, Enclosure::Colour)),
            b'{' => {
                let sigil = usize::from(text[floor..at].ends_with(['$', '%', '#']));
                partners
                    .get(&at)
                    .map(|&end| (at - sigil..end, Enclosure::Placeholder))
            }
            b'[' => match bracketed(text, at, &partners) {
                Some((span, _)) if span.start > at => {
                    targets.insert(span.start, (span, Enclosure::LinkTarget(at)));
                    None
                }
                other => other,
            },
            _ => targets.remove(&at),
        };
        at = literal
            .as_ref()
            .map_or(at + ticks.max(1), |(span, _)| span.end);
        found.extend(literal);
    }
    found
}

/// The stretches of `text` in which no sentence ends, by their starts.
pub fn unbreakable(text: &str) -> Vec<Range<usize>> {
    let whole = |(span, enclosure): (Range<usize>, _)| match enclosure {
        Enclosure::LinkTarget(start) => start..span.end,
        _ => span,
    };
    let mut spans: Vec<_> = find(text).into_iter().map(whole).collect();
    spans.sort_by_key(|span| span.start);
    spans
}
