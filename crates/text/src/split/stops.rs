//! Whether a full stop, or another such sign, ends a sentence.

use crate::chars::{Chars, is_blank, is_digit};
use crate::flat::mark;
use crate::language::Language;

/// No abbreviation is longer, and no more of a word is looked at.
const LOOK: usize = 32;

/// The word, with its inner dots, at the end of `text`.
pub fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(mark::is_layout);
    let belongs = |&(_, c): &(usize, char)| c.is_alphanumeric() || matches!(c, '.' | '\'' | '’');
    let first = text
        .char_indices()
        .rev()
        .take(LOOK)
        .take_while(belongs)
        .last();
    first.map_or("", |(at, _)| text[at..].trim_start_matches(['\'', '’']))
}

/// The first word of `text`, past any quotation marks, and what follows it.
pub fn first_word(text: &str) -> (&str, &str) {
    let near = |text: &'_ str| text.floor_char_boundary(2 * LOOK);
    let text = text.trim_start_matches(is_blank);
    let text = &text[text[..near(text)].find(char::is_alphanumeric).unwrap_or(0)..];
    text.split_at(text[..near(text)].run_length(|c| c.is_alphanumeric() || c == '\''))
}

fn is_initial(word: &str) -> bool {
    word.chars().count() == 1 && word.starts_capital()
}

/// "5", or the "5.3" of a date.
fn is_small_number(word: &str) -> bool {
    (word.split('.')).all(|part| (1..=2).contains(&part.len()) && part.chars().all(is_digit))
}

/// "U.S", "a.m" or "Ph.D".
fn is_dotted(word: &str) -> bool {
    let is_short = |part: &str| part.chars().count() <= 2 && !part.ends_with(char::is_numeric);
    word.contains('.') && word.split('.').all(is_short)
}

/// Whether `word` has a capital that counts. In a text of capitals, "ON" goes on with its sentence.
fn has_own_capital(word: &str, language: &Language) -> bool {
    let goes_on = word.len() > 1 && !word.has_small() && language.joining.has(word);
    word.starts_capital() && (!goes_on || language.determiners.has(word))
}

/// Whether `after` opens with a word such as "The" or "He", whose capital can only open a sentence.
fn surely_opens(after: &str, language: &Language) -> bool {
    let (word, rest) = first_word(after);
    let is_name = is_initial(word) && rest.starts_with('.');
    has_own_capital(word, language) && language.function.has(word) && !is_name
}

/// Whether the stop of the abbreviation or initial that ends `before` ends the sentence too.
fn abbreviation_ends(before: &str, after: &str, language: &Language) -> bool {
    let (word, next) = (last_word(before), first_word(after).0);
    let is_ordinary = next.len() > 1 && language.lexicon.is_ordinary(next);
    // "vitamin C. Eat well" has a label, and "John F. Baker" an initial.
    let earlier = before.trim_end_matches(mark::is_layout).strip_suffix(word);
    let previous = last_word(earlier.unwrap_or_default().trim_end());
    let is_label = is_initial(word) && previous.starts_small() && !language.function.has(previous);
    let likely_opens = match word.starts_capital() {
        true => is_ordinary && is_label,
        false => is_ordinary || !language.lexicon.knows(next),
    };
    surely_opens(after, language) || (has_own_capital(next, language) && likely_opens)
}

fn full_stop_ends(before: &str, after: &str, language: &Language) -> bool {
    let (word, next) = (last_word(before), first_word(after).0);
    if language.titles.has(word) && !is_initial(word) {
        // "Ms." is a title, but "ms." is a unit.
        let may_be_noun = word.starts_small() && !word.contains('.') && word != "vs";
        may_be_noun && surely_opens(after, language)
    } else if next.starts_with(char::is_numeric) && language.numbered.has(word) {
        false
    } else if language.has_dotted_ordinals && is_small_number(word) {
        surely_opens(after, language)
    } else if is_initial(word) || is_dotted(word) || language.abbreviations.has(word) {
        abbreviation_ends(before, after, language)
    } else {
        // Before a small letter, a short unknown word is likely an abbreviation.
        let letters = word.chars().count();
        !next.starts_small() || letters > 4 || (letters > 1 && language.lexicon.knows(word))
    }
}

/// Whether `text` is two words and a stop, as in "Tom asked."
fn names_speaker(text: &str) -> bool {
    let (verb, rest) = first_word(first_word(text).1);
    (verb.ends_with("ed") || verb == "said") && rest.starts_with(['.', ','])
}

/// Whether the punctuation `ending`, between `before` and `after`, ends a sentence.
pub fn ends(before: &str, ending: &str, after: &str, language: &Language) -> bool {
    let opening = after.trim_start_matches(is_blank);
    let is_aside = before.ends_with(['(', '[']);
    if is_aside || opening.len() == after.len() || opening.starts_with([',', ';', ':', '.']) {
        return false;
    }
    let (word, next) = (last_word(before), first_word(after).0);
    let is_quoted = ending.contains(|c| "\"'”’»“‘«)]".contains(c));
    if next.starts_small() && is_quoted {
        false
    } else if ending.starts_with("..") || ending.starts_with('…') {
        next.starts_capital() && next != "I"
    } else if ending.starts_with('.') {
        !before.ends_with(". ") && full_stop_ends(before, after, language)
    } else if next.starts_small() {
        // "Yahoo! is"
        !word.starts_capital() || language.lexicon.is_ordinary(word)
    } else {
        !is_quoted || !names_speaker(after)
    }
}
