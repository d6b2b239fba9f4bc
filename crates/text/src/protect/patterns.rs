//! Literals that are known by their shape: addresses, paths, identifiers, codes and placeholders.

use std::ops::Range;

use super::placeholders::placeholders;
use super::shapes::{is_address, is_code, is_dotted, is_identifier, is_path};
use crate::chars::{is_blank, is_emoji};
use crate::flat::{mark, shifted};
use crate::language::Language;
use crate::script::{is_clinging, is_wide_sign};

/// A run of more bytes than this without a space is data, unless its script has no spaces.
pub const LONGEST_RUN: usize = 400;
const LONGEST_WORD: usize = 48;
/// Python's commonest names between double underscores, which Markdown would make bold.
const SPECIAL_NAMES: &str = "init main name file doc dict str repr len call class pycache";
const EMOTICONS: &str =
    ":) :-) :( :-( ;) ;-) :D :-D :P :-P :p :/ :-/ :o :O :'( =) <3 ^^ ^_^ -_- xD XD";

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || mark::is_any(c) || is_emoji(c) || "\"“”„«»—…。、，\u{FEFF}".contains(c)
}

/// `run` without the punctuation around it, and how many bytes went from its front.
fn core(run: &str) -> (usize, &str) {
    let mut rest = run.trim_start_matches(|c| {
        "([<'‘*~".contains(c) && !run.starts_with("~/") && !run.starts_with("*.")
    });
    let name = rest.trim_matches(|c: char| !c.is_alphanumeric());
    if rest.starts_with('_')
        && !name.contains('_')
        && !(rest.starts_with("__") && SPECIAL_NAMES.split(' ').any(|special| special == name))
    {
        rest = rest.trim_start_matches('_');
    }
    let offset = run.len() - rest.len();
    let is_unopened = |text: &str, open: char, close: char| {
        text.matches(close).count() > text.matches(open).count()
    };
    while let Some(last) = rest.chars().next_back() {
        let is_outside = match last {
            ')' => is_unopened(rest, '(', ')'),
            ']' => is_unopened(rest, '[', ']'),
            '_' => run[..offset].contains('_'),
            _ => ".,;:!?'’*~>".contains(last),
        };
        if !is_outside {
            break;
        }
        rest = &rest[..rest.len() - last.len_utf8()];
    }
    (
        offset,
        rest.strip_suffix("'s")
            .or(rest.strip_suffix("’s"))
            .unwrap_or(rest),
    )
}

pub fn is_emoticon(text: &str) -> bool {
    EMOTICONS.split(' ').any(|emoticon| emoticon == text)
}

fn in_run(run: &str, language: &Language) -> Vec<Range<usize>> {
    let whole = |range| Vec::from([range]);
    if run.bytes().all(|byte| byte.is_ascii_lowercase()) && run.len() <= LONGEST_WORD {
        return Vec::new();
    }
    if run.len() > LONGEST_RUN {
        let is_data = run.len() > 20 * LONGEST_RUN
            || run.bytes().filter(u8::is_ascii).count() * 2 > run.len();
        return if is_data {
            whole(0..run.len())
        } else {
            Vec::new()
        };
    }
    if is_emoticon(run) {
        return whole(0..run.len());
    }
    let (offset, text) = core(run);
    let placeholders = placeholders(run);
    let has_only_escapes = text.matches('\\').count()
        == placeholders
            .iter()
            .filter(|found| run[found.start..].starts_with('\\'))
            .count();
    let is_literal = is_address(text)
        || (is_path(text, language) && (text.contains('/') || !has_only_escapes))
        || text
            .split(|c: char| !c.is_ascii_alphanumeric())
            .any(|word| word.len() > LONGEST_WORD)
        || (placeholders.is_empty() && (is_dotted(text, language) || is_code(text, language)))
        || is_identifier(text, language);
    if is_literal {
        // The underscores of `__FIRST_NAME__` belong to it.
        let start = placeholders
            .first()
            .map_or(offset, |first| first.start.min(offset));
        let end = placeholders.last().map_or(0, |last| last.end);
        whole(start..end.max(offset + text.len()))
    } else {
        placeholders
    }
}

/// The literals of `text`, in order and apart.
pub fn find(text: &str, language: &Language) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    // An address in Chinese has no space around it, while one in English may hold Chinese letters.
    let is_delimiter = |c| {
        is_delimiter(c)
            || (!language.is_latin() && (is_clinging(c) || is_wide_sign(c) || "،؛؟।".contains(c)))
    };
    for piece in text.split_inclusive(is_delimiter) {
        let run = piece
            .trim_end_matches(is_delimiter)
            .trim_end_matches(is_blank);
        found.extend(
            in_run(run, language)
                .into_iter()
                .map(|range| shifted(range, start)),
        );
        start += piece.len();
    }
    found
}
