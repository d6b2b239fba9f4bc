//! Placeholders that open with a sign: `%1$s`, `$NAME`, `&amp;`, `\n` and `____`.

use std::ops::Range;

use super::patterns::LONGEST_RUN;
use crate::chars::{Chars, is_digit};

/// What follows `__NAME__` or a blank of three underscores. `body` lacks the first underscore.
fn underscored(body: &str) -> Option<&str> {
    let body = body.strip_prefix('_')?;
    if let Some(rest) = body.strip_prefix('_') {
        return Some(rest).filter(|rest| !rest.starts_with(char::is_alphanumeric));
    }
    let (name, rest) = body.split_once("__")?;
    let is_name = |c: char| c.is_ascii_uppercase() || is_digit(c) || c == '_';
    (name.starts_capital() && name.chars().all(is_name)).then_some(rest)
}

/// The length of the printf conversion, variable, entity or escape that opens `text`.
fn placeholder_length(text: &str) -> Option<usize> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (sigil, body) = text.split_at(1);
    let after_name = body.trim_start_matches(is_name);
    let rest = match sigil {
        "%" if after_name.len() + 3 <= body.len()
            && after_name.starts_with('%')
            && !body.has_small() =>
        {
            &after_name[1..]
        }
        "%" => {
            let keyed = body
                .strip_prefix('(')
                .and_then(|key| key.trim_start_matches(is_name).strip_prefix(')'));
            let conversion = keyed
                .unwrap_or(body)
                .trim_start_matches(|c: char| c.is_ascii_digit() || "$-+#.*".contains(c));
            let converted = conversion
                .trim_start_matches(['h', 'l', 'z'])
                .strip_prefix(|c| "sdifuxXoeEgGcpqvrtS@%".contains(c));
            let after_digits = body.trim_start_matches(is_digit);
            converted.or((after_digits.len() < body.len()).then_some(after_digits))?
        }
        "$" if body.starts_letter() && after_name.len() < body.len() => {
            after_name.strip_prefix('$').unwrap_or(after_name)
        }
        "&" => body
            .trim_start_matches(|c| is_name(c) || c == '#')
            .strip_prefix(';')
            .filter(|rest| rest.len() + 2 < body.len())?,
        "\\" => body
            .strip_prefix(['n', 'r', 't'])
            .filter(|rest| !rest.starts_small())?,
        "_" if body.starts_with("___") => body.trim_start_matches('_'),
        "_" => underscored(body)?,
        _ => return None,
    };
    Some(text.len() - rest.len())
}

pub fn placeholders(run: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, sigil) in run.match_indices(['%', '$', '&', '\\', '_']) {
        let is_percentage =
            sigil == "%" && run[..at].ends_with(is_digit) && !run[at..].starts_with("%%");
        let ends_emphasis =
            run[..at].contains(char::is_alphanumeric) && run[at..].run_length(|c| c == '_') == 3;
        if !is_percentage && !ends_emphasis && found.last().is_none_or(|last| last.end <= at) {
            found.extend(placeholder_length(&run[at..]).map(|length| at..at + length));
        }
    }
    found
}

/// Whether `text` has a placeholder that takes the next value in turn: `%s`, `{}` or `{:.2f}`.
pub fn has_unnumbered(text: &str) -> bool {
    let is_unnumbered = |found: &str| {
        found.starts_with('%')
            && !found.contains(['$', '('])
            && found.ends_with(|c: char| c.is_ascii_alphabetic() || c == '@')
    };
    let may_be_printf =
        text.contains('%') && !text.contains("://") && !text.starts_with(['{', '<', '`']);
    ["{}", "{:", "{!"]
        .iter()
        .any(|opening| text.contains(opening))
        || (may_be_printf
            && text.len() <= LONGEST_RUN
            && placeholders(text)
                .into_iter()
                .any(|found| is_unnumbered(&text[found])))
}
