//! Recognises text in another language than the translator's, by its words and its script.

use crate::language::Language;
use crate::token::{Token, span_of};
use crate::{Finding, Verdict};

/// Fewer words than this are only foreign if none of them could be the source's.
const ENOUGH_WORDS: usize = 5;

fn is_latin(c: char) -> bool {
    c < '\u{370}' || ('\u{1E00}'..'\u{1F00}').contains(&c) || c > '\u{FAFF}'
}

/// What the words of a sentence say about whether it is in `source` or in `other`.
#[derive(Default)]
struct Evidence {
    native: usize,
    /// Words of the other language, or with letters that the source's words do not have.
    foreign: usize,
    unknown: usize,
    /// Signs that names show too: "van der", or a noun with a capital.
    weak: usize,
}

fn is_known(word: &Token, language: &Language) -> bool {
    let stem = word.text.split('\'').next().unwrap_or_default();
    language.function.has(&word.text) || (stem.len() > 2 && language.lexicon.is_ordinary(stem))
}

fn weigh(words: &[&Token], source: &Language, other: &Language) -> Evidence {
    let mut evidence = Evidence::default();
    let has_function_words = function_words(words, other) > 0;
    let is_letter = |index: usize| words.get(index).is_some_and(|word| word.text.len() == 1);
    for (index, word) in words.iter().enumerate() {
        let text = word.text.as_str();
        let is_spelled_out =
            is_letter(index) && (is_letter(index + 1) || is_letter(index.wrapping_sub(1)));
        let may_be_name = word.is_capitalised() && (index > 0 || !other.function.has(text));
        let is_other = || has_function_words && other.lexicon.knows(text);
        match (other.function.has(text), source.function.has(text)) {
            _ if is_spelled_out || (text.len() == 1 && word.is_capitalised() && index > 0) => {}
            (true, true) => {}
            (true, false)
                if may_be_name
                    || text.len() == 1
                    || (is_known(word, source) && other.lexicon.is_empty())
                    || source.particles.has(text) =>
            {
                evidence.weak += 1
            }
            (true, false) => evidence.foreign += 1,
            (false, true) => evidence.native += if may_be_name && index > 0 { 1 } else { 4 },
            _ if is_known(word, source) => evidence.native += usize::from(!is_other()),
            _ if may_be_name => {
                evidence.weak += usize::from(is_other() && !source.lexicon.knows(text))
            }
            _ if text.len() <= 2 || source.lexicon.knows(text) => {}
            _ if is_other() || !text.is_ascii() => evidence.foreign += 1,
            _ => evidence.unknown += 1,
        }
    }
    evidence
}

fn function_words(words: &[&Token], language: &Language) -> usize {
    words
        .iter()
        .filter(|word| language.function.has(&word.text))
        .count()
}

/// The language of `words` if it is not `source`: `Some(None)` if it cannot be named.
fn identify(words: &[&Token], source: &Language) -> Option<Option<&'static Language>> {
    let known = words.iter().filter(|word| is_known(word, source)).count();
    if 4 * known >= 3 * words.len() {
        return None;
    }
    let other_script = words
        .iter()
        .filter(|word| !word.text.chars().all(is_latin))
        .count();
    if other_script > 0 && 3 * other_script > words.len() {
        return (other_script >= 3 && other_script > 6 * known).then_some(None);
    }
    let others = Language::all()
        .iter()
        .filter(|other| other.code != source.code);
    let other = others
        .rev()
        .max_by_key(|other| function_words(words, other))?;
    let Evidence {
        native,
        foreign,
        unknown,
        weak,
    } = weigh(words, source, other);
    let against = 2 * foreign
        + unknown
        + if foreign + unknown > 0 {
            weak * 3 / 2
        } else {
            0
        };
    let is_foreign = match words.len() {
        ENOUGH_WORDS.. if foreign + weak == 0 => native == 0 && unknown >= ENOUGH_WORDS - 1,
        ENOUGH_WORDS.. => against >= 3 + usize::from(native > 0) && against > 2 * native,
        3.. => {
            native == 0
                && 2 * foreign + weak >= 4
                && foreign > 0
                && function_words(words, other) > 0
        }
        _ => false,
    };
    is_foreign.then_some((function_words(words, other) >= 2).then_some(other))
}

/// `tokens` still have their unwritable words unprotected.
pub fn check(tokens: &[Token], source: &Language) -> Option<Finding> {
    let mut words: Vec<&Token> = tokens.iter().filter(|token| token.is_lettered()).collect();
    words.dedup_by(|a, b| a.text.eq_ignore_ascii_case(&b.text));
    let other = identify(
        &words,
        Some(source).filter(|source| source.lexicon.is_thorough())?,
    )?;
    let message = match other {
        Some(other) => format!(
            "This looks like {}, and the translator reads {}.",
            other.name, source.name
        ),
        None => format!("This does not look like {}.", source.name),
    };
    Some(Finding::new(
        "wrong-language",
        Verdict::Poor,
        message,
        span_of(tokens),
    ))
}
