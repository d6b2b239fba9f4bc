//! What addresses, paths, identifiers and codes look like.

use crate::chars::Chars;
use crate::language::Language;

/// What all but the first byte of a placeholder is overwritten with before shapes are sought.
pub const PLACEHOLDER_FILLER: char = '+';

pub fn is_address(text: &str) -> bool {
    let is_mail = text
        .split_once('@')
        .is_some_and(|(_, host)| host.starts_letter() || host.contains('.'));
    is_mail || text.contains("://") || text.strip_prefix('#').is_some_and(|tag| tag.has_letter())
}

/// A host, a file or a member: "example.org", "notes.txt", ".env", but not "e.g" or "home.Then".
pub fn is_dotted(text: &str, language: &Language) -> bool {
    let Some((stem, suffix)) = text.rsplit_once('.') else {
        return false;
    };
    // In "home.{br}Then", the word after the placeholder decides.
    let after_placeholder = suffix.rsplit_once(PLACEHOLDER_FILLER).map(|(_, word)| word);
    let suffix = after_placeholder
        .filter(|word| word.starts_capital() && word.has_small())
        .unwrap_or(suffix);
    let suffix = &suffix[..suffix
        .find(|c: char| !c.is_ascii_alphanumeric())
        .unwrap_or(suffix.len())];
    if !suffix.starts_letter()
        || stem.ends_with('.')
        || (suffix.len() == 1 && stem.split('.').all(|part| part.len() < 3))
    {
        return false;
    }
    let is_capitalised = suffix.starts_capital() && suffix.has_small();
    let lacks_space = language.lexicon.is_ordinary(stem)
        && (is_capitalised || (suffix.len() > 2 && language.function.has(suffix)));
    let is_abbreviation =
        language.titles.has(stem) || language.titles.has(text) || language.abbreviations.has(text);
    !lacks_space && !is_abbreviation
}

pub fn is_path(text: &str, language: &Language) -> bool {
    if !text.has_letter() || !text.contains(['/', '\\']) {
        return false;
    }
    // "and/or", "km/h" and "red/green/blue" are words.
    let is_word = |part: &str| {
        // Without a full list, it is English words that give a path away.
        let may_be_native = !language.lexicon.is_thorough()
            && part.chars().all(char::is_alphabetic)
            && !Language::of("en").lexicon.knows(part);
        may_be_native
            || language.lexicon.knows(part)
            || part.len() == 1
            || part.starts_with(char::is_numeric)
    };
    let parts = text.split('/');
    text.contains(['\\', '_'])
        || text.starts_with(['/', '~', '.'])
        || text.ends_with('/')
        || parts.clone().any(|part| is_dotted(part, language))
        || (parts.clone().count() > 2 && !parts.clone().all(is_word))
}

pub fn is_identifier(text: &str, language: &Language) -> bool {
    let bytes = text.as_bytes();
    let joins = |joint: u8| {
        bytes.windows(3).any(|near| {
            near[1] == joint && near[0].is_ascii_alphanumeric() && near[2].is_ascii_alphanumeric()
        })
    };
    let is_camel =
        text.starts_small() && text.has_capital() && text.chars().all(char::is_alphanumeric);
    let name = text.trim_start_matches('-');
    let is_flag = name.starts_letter()
        && (text.starts_with("--")
            || (text.starts_with('-') && name.len() <= 3 && !language.function.has(name)));
    let is_parameter = text.strip_prefix(':').is_some_and(str::starts_letter);
    is_flag
        || is_parameter
        || joins(b'_')
        || (text.starts_with('_') && text.has_letter())
        || (joins(b'=') && text.starts_letter())
        || text.contains("()")
        || text.contains("::")
        || (is_camel && !language.lexicon.knows(text))
}

/// Digits that models copy badly: long numbers, versions, serial and telephone numbers.
pub fn is_code(text: &str, language: &Language) -> bool {
    let runs = || {
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
    };
    let digits: usize = runs().map(str::len).sum();
    // "1.000.000" is a number in German. Four groups may be a network address.
    let is_grouped = language.thousands == Some('.')
        && runs().skip(1).all(|run| run.len() == 3)
        && runs().count() != 4;
    let is_version = runs().count() > 2
        && !is_grouped
        && text
            .trim_start_matches('v')
            .chars()
            .all(|c| c.is_ascii_digit() || ".:".contains(c))
        && text.contains('.');
    let has_words = text
        .split(|c: char| !c.is_lowercase())
        .any(|run| run.len() > 2);
    let is_serial = digits >= 5
        && !has_words
        && (text.has_capital() || text.matches('-').count() > 1)
        && !text.contains([',', '.', '$']);
    let is_mixed =
        runs().count() > 1 && text.len() >= 6 && text.chars().all(|c| c.is_ascii_alphanumeric());
    runs().any(|run| run.len() >= 6) || is_version || is_serial || is_mixed
}
