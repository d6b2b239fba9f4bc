//! Literals that are known by their shape: addresses, paths, identifiers, codes and placeholders.

use std::ops::Range;

use crate::flat::{mark, shifted};
use crate::language::{Language, has};
use crate::token::{is_blank, is_emoji};

/// A run of more bytes than this without a space is data, unless its script has no spaces.
const LONGEST_RUN: usize = 400;
const LONGEST_WORD: usize = 48;
/// Python's commonest names between double underscores, which Markdown would make bold.
const SPECIAL_NAMES: &str = "init main name file doc dict str repr len call class pycache";
const EMOTICONS: &str =
    ":) :-) :( :-( ;) ;-) :D :-D :P :-P :p :/ :-/ :o :O :'( =) <3 ^^ ^_^ -_- xD XD";

fn is_delimiter(c: char) -> bool {
    c.is_whitespace() || mark::is_any(c) || is_emoji(c) || "\"“”„«»—…。、，\u{FEFF}".contains(c)
}

fn starts_with_letter(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
}

fn is_address(text: &str) -> bool {
    let is_mail = text
        .split_once('@')
        .is_some_and(|(_, host)| starts_with_letter(host) || host.contains('.'));
    is_mail
        || text.contains("://")
        || text
            .strip_prefix('#')
            .is_some_and(|tag| tag.contains(char::is_alphabetic))
}

/// A host, a file or a member: "example.org", "notes.txt", ".env", but not "e.g" or "home.Then".
fn is_dotted(text: &str, language: &Language) -> bool {
    let Some((stem, suffix)) = text.rsplit_once('.') else {
        return false;
    };
    let suffix = &suffix[..suffix
        .find(|c: char| !c.is_ascii_alphanumeric())
        .unwrap_or(suffix.len())];
    if !starts_with_letter(suffix)
        || stem.ends_with('.')
        || (suffix.len() == 1 && stem.split('.').all(|part| part.len() < 3))
    {
        return false;
    }
    let is_capitalised =
        suffix.starts_with(char::is_uppercase) && suffix.contains(char::is_lowercase);
    let lacks_space = language.lexicon.is_ordinary(stem)
        && (is_capitalised || (suffix.len() > 2 && has(&language.function, suffix)));
    !lacks_space && !has(&language.titles, stem)
}

fn is_path(text: &str, language: &Language) -> bool {
    if !text.contains(char::is_alphabetic) || !text.contains(['/', '\\']) {
        return false;
    }
    // "and/or", "km/h" and "red/green/blue" are words.
    let is_word = |part: &str| {
        language.lexicon.knows(part) || part.len() == 1 || part.starts_with(char::is_numeric)
    };
    let parts = text.split('/');
    text.contains(['\\', '_'])
        || text.starts_with(['/', '~', '.'])
        || text.ends_with('/')
        || parts.clone().any(|part| is_dotted(part, language))
        || (parts.clone().count() > 2 && !parts.clone().all(is_word))
}

fn is_identifier(text: &str, language: &Language) -> bool {
    let bytes = text.as_bytes();
    let joins = |joint: u8| {
        bytes.windows(3).any(|near| {
            near[1] == joint && near[0].is_ascii_alphanumeric() && near[2].is_ascii_alphanumeric()
        })
    };
    let is_camel = text.starts_with(char::is_lowercase)
        && text.contains(char::is_uppercase)
        && text.chars().all(char::is_alphanumeric);
    let name = text.trim_start_matches('-');
    let is_flag = starts_with_letter(name)
        && (text.starts_with("--")
            || (text.starts_with('-') && name.len() <= 3 && !has(&language.function, name)));
    let is_parameter = text.strip_prefix(':').is_some_and(starts_with_letter);
    is_flag
        || is_parameter
        || joins(b'_')
        || (text.starts_with('_') && text.contains(char::is_alphabetic))
        || (joins(b'=') && starts_with_letter(text))
        || text.contains("()")
        || text.contains("::")
        || (is_camel && !language.lexicon.knows(text))
}

/// Digits that models copy badly: long numbers, versions, serial and telephone numbers.
fn is_code(text: &str) -> bool {
    let runs = || {
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
    };
    let digits: usize = runs().map(str::len).sum();
    let is_version = runs().count() > 2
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
        && (text.contains(char::is_uppercase) || text.matches('-').count() > 1)
        && !text.contains([',', '.', '$']);
    let is_mixed =
        runs().count() > 1 && text.len() >= 6 && text.chars().all(|c| c.is_ascii_alphanumeric());
    runs().any(|run| run.len() >= 6) || is_version || is_serial || is_mixed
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

/// The length of the printf conversion, variable, entity or escape that opens `text`.
fn placeholder_length(text: &str) -> Option<usize> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (sigil, body) = text.split_at(1);
    let after_name = body.trim_start_matches(is_name);
    let rest = match sigil {
        "%" if after_name.len() + 3 <= body.len()
            && after_name.starts_with('%')
            && !body.contains(char::is_lowercase) =>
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
            let after_digits = body.trim_start_matches(|c: char| c.is_ascii_digit());
            converted.or((after_digits.len() < body.len()).then_some(after_digits))?
        }
        "$" if starts_with_letter(body) && after_name.len() < body.len() => {
            after_name.strip_prefix('$').unwrap_or(after_name)
        }
        "&" => body
            .trim_start_matches(|c| is_name(c) || c == '#')
            .strip_prefix(';')
            .filter(|rest| rest.len() + 2 < body.len())?,
        "\\" => body
            .strip_prefix(['n', 'r', 't'])
            .filter(|rest| !rest.starts_with(char::is_lowercase))?,
        _ => return None,
    };
    Some(text.len() - rest.len())
}

fn placeholders(run: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, sigil) in run.match_indices(['%', '$', '&', '\\']) {
        let is_percentage = sigil == "%"
            && run[..at].ends_with(|c: char| c.is_ascii_digit())
            && !run[at..].starts_with("%%");
        if !is_percentage && found.last().is_none_or(|last| last.end <= at) {
            found.extend(placeholder_length(&run[at..]).map(|length| at..at + length));
        }
    }
    found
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
        || (placeholders.is_empty() && (is_dotted(text, language) || is_code(text)))
        || is_identifier(text, language);
    if is_literal {
        whole(offset..offset + text.len())
    } else {
        placeholders
    }
}

/// The literals of `text`, in order and apart.
pub fn find(text: &str, language: &Language) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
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
