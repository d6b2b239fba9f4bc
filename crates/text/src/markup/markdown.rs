//! Markup in plain text: Markdown's emphasis and links, and tags that come in pairs.

use std::ops::Range;

use super::Pair;
use crate::chars::is_blank;
use crate::protect::colours;
use crate::protect::enclosed::Enclosure;

enum Side {
    Open,
    Close,
    Either,
}

/// Something that may open or close a pair. Partners have the same key.
struct Delimiter<'a> {
    span: Range<usize>,
    key: &'a str,
    side: Side,
}

/// The runs of `*`, `_` and `~` in `prose` that lean against a word.
fn emphasis<'a>(text: &'a str, prose: &str) -> Vec<Delimiter<'a>> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = prose[at..]
        .find(['*', '_', '~'])
        .map(|skipped| at + skipped)
    {
        at = prose.len()
            - prose[start..]
                .trim_start_matches(&prose[start..=start])
                .len();
        let (before, key, after) = (
            text[..start].chars().next_back(),
            &text[start..at],
            text[at..].chars().next(),
        );
        let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric) && key != "**";
        let opens = after.is_some_and(|c| !is_blank(c)) && !is_word(before);
        let closes = before.is_some_and(|c| !is_blank(c)) && !is_word(after);
        let side = match (opens, closes) {
            _ if key.len() > 3 || (key.starts_with('~') && key != "~~") => continue,
            (true, true) => Side::Either,
            (true, false) => Side::Open,
            (false, true) => Side::Close,
            (false, false) => continue,
        };
        found.push(Delimiter {
            span: start..at,
            key,
            side,
        });
    }
    found
}

fn from_enclosed<'a>(
    text: &'a str,
    span: Range<usize>,
    enclosure: Enclosure,
) -> Vec<Delimiter<'a>> {
    match enclosure {
        Enclosure::LinkTarget(open) => {
            let start = open - usize::from(text[..open].ends_with('!'));
            let link = |span, side| Delimiter {
                span,
                key: "[",
                side,
            };
            vec![link(start..open + 1, Side::Open), link(span, Side::Close)]
        }
        Enclosure::Tag => {
            let inside = &text[span.start + 1..span.end - 1];
            let side = if inside.starts_with('/') {
                Side::Close
            } else {
                Side::Open
            };
            let key = inside
                .trim_start_matches('/')
                .split(is_blank)
                .next()
                .unwrap_or_default();
            if matches!(key, "code" | "kbd") {
                Vec::new()
            } else {
                vec![Delimiter { span, key, side }]
            }
        }
        Enclosure::Colour => {
            let side = match colours::resets(&text[span.clone()]) {
                true => Side::Close,
                false => Side::Open,
            };
            vec![Delimiter {
                span,
                key: "\u{1B}",
                side,
            }]
        }
        Enclosure::Code | Enclosure::Placeholder => Vec::new(),
    }
}

/// The pairs in `text`. `prose` is the text with its literals blanked out.
pub fn pairs(text: &str, prose: &str, enclosed: &[(Range<usize>, Enclosure)]) -> Vec<Pair> {
    let mut delimiters = emphasis(text, prose);
    delimiters.extend(
        enclosed
            .iter()
            .flat_map(|(span, enclosure)| from_enclosed(text, span.clone(), *enclosure)),
    );
    delimiters.sort_by_key(|delimiter| delimiter.span.start);

    let mut pairs = Vec::new();
    let mut open: Vec<Delimiter> = Vec::new();
    for mut delimiter in delimiters {
        // "***" may close "*" and then "**".
        if let Some(inner) =
            open.pop_if(|inner| delimiter.key == "***" && matches!(inner.key, "*" | "**"))
        {
            let rest = delimiter.span.start + inner.key.len();
            pairs.push(Pair::new(inner.span, delimiter.span.start..rest));
            (delimiter.span.start, delimiter.key) = (rest, &text[rest..delimiter.span.end]);
        }
        match (
            &delimiter.side,
            open.iter().rposition(|opener| opener.key == delimiter.key),
        ) {
            (Side::Close | Side::Either, Some(depth)) => {
                pairs.push(Pair::new(open[depth].span.clone(), delimiter.span));
                open.truncate(depth);
            }
            (Side::Open | Side::Either, _) => open.push(delimiter),
            // Strong emphasis that an earlier sentence opened.
            (Side::Close, None) if delimiter.key == "**" && open.is_empty() => {
                pairs.push(Pair::new(0..0, delimiter.span))
            }
            (Side::Close, None) => {}
        }
    }
    let unclosed = open
        .into_iter()
        .filter(|opener| opener.key == "**" && matches!(opener.side, Side::Open));
    pairs.extend(unclosed.map(|opener| Pair::new(opener.span, text.len()..text.len())));
    pairs
}
