//! Lines of Markdown that hold no prose: front matter, indented code and link definitions.

use crate::chars::{Chars, STOPS, is_blank};
use crate::language::Language;
use crate::protect::commands::is_program;

/// The length of the YAML or TOML block that opens `text`, or 0.
pub fn front_matter_length(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let (first, second) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
    let fence = first.trim_matches(is_blank);
    let after_key = second.trim_start_matches(|c: char| c.is_alphanumeric() || "_-".contains(c));
    let has_key = second.starts_small() && after_key.trim_start().starts_with([':', '=']);
    if !["---", "+++"].contains(&fence) || !has_key {
        return 0;
    }
    let mut length = first.len() + second.len();
    let closing = lines.find(|line| {
        length += line.len();
        line.trim_end() == fence
    });
    closing.map_or(0, |_| length)
}

/// `[label]: https://example.org "Title"`
pub fn is_link_definition(line: &str) -> bool {
    let Some((label, rest)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return false;
    };
    let rest = rest.strip_prefix(':').unwrap_or_default().trim();
    let (target, title) = rest.split_once(is_blank).unwrap_or((rest, ""));
    let is_target = target.trim_end_matches('.').contains(['/', '.', '#', ':']);
    let is_title =
        title.trim_start().starts_with(['"', '\'', '(']) && title.ends_with(['"', '\'', ')']);
    !label.starts_with('^') && is_target && (title.is_empty() || is_title)
}

pub fn is_indented(line: &str) -> bool {
    line.starts_with("    ") || line.starts_with('\t')
}

/// Prose is indented too, so code must look like code.
pub fn looks_like_code(line: &str, language: &Language) -> bool {
    let line = line.trim();
    let first = line.split(' ').next().unwrap_or_default();
    let words = line.split(' ').filter(|word| language.function.has(word));
    let is_prose =
        line.ends_with(|c| STOPS.contains(c)) || line.starts_capital() || words.count() > 2;
    let has_call = first
        .split_once('(')
        .is_some_and(|(name, _)| name.starts_small());
    let has_signs = [" = ", "()", "=>", "&&", " --"]
        .iter()
        .any(|sign| line.contains(sign));
    let is_keyword = ["$", "def", "fn", "import", "const", "var", "#include"].contains(&first);
    has_call
        || line.ends_with('{')
        || line.ends_with(");")
        || line == "}"
        || (!is_prose && (has_signs || is_keyword || is_program(first) || first.starts_with("./")))
}
