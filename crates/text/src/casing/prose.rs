//! Finds the case that a word would have in ordinary prose.

use std::ops::Range;

use super::{capitalised, names};
use crate::Setup;
use crate::chars::{Chars, is_digit};
use crate::language::Language;
use crate::token::{Kind, Token, text_of};

/// Gives the tokens in `range` that are `chosen` their usual case.
pub fn recase(
    tokens: &mut [Token],
    range: Range<usize>,
    chosen: fn(&Token) -> bool,
    setup: &Setup,
) {
    let lexicon = Language::of(setup.source).lexicon;
    let indices: Vec<usize> = range.filter(|&index| chosen(&tokens[index])).collect();
    for &index in &indices {
        tokens[index].text = usual(tokens, index, setup);
    }
    for pair in indices.windows(2).filter(|pair| pair[0] + 2 == pair[1]) {
        let name = lexicon.usual(&text_of(&tokens[pair[0]..=pair[1]]));
        if let Some((first, second)) = name.and_then(|name| name.split_once(' ')) {
            tokens[pair[0]].text = first.to_owned();
            tokens[pair[1]].text = second.to_owned();
        }
    }
    for index in indices {
        if opens_sentence(&tokens[..index]) {
            tokens[index].text = capitalised(&tokens[index].text);
        }
    }
}

/// Whether a word after the tokens `before` needs a capital. "U.S." ends no sentence.
fn opens_sentence(before: &[Token]) -> bool {
    let follows_stop = match before {
        [.., word, stop, space] => {
            word.text.len() > 1 && stop.is_symbol(".!?:") && space.is_space()
        }
        _ => false,
    };
    follows_stop || !before.iter().any(|token| token.kind == Kind::Word)
}

/// How the word at `index` would be written in the middle of a sentence.
fn usual(tokens: &[Token], index: usize, setup: &Setup) -> String {
    let language = Language::of(setup.source);
    let word = tokens[index].text.as_str();
    let neighbour = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let (previous, next) = (neighbour(index.wrapping_sub(2)), neighbour(index + 2));
    if !tokens[index].is_lettered() {
        return if word.starts_with(is_digit) {
            word.to_lowercase()
        } else {
            word.to_owned()
        };
    }
    if names::keeps_capitals(tokens, index, language) {
        return word.to_uppercase();
    }
    let is_function = language.function.has(word);
    // The rules below tell words from names by a full list of words.
    if is_function && !language.lexicon.is_thorough() {
        return word.to_lowercase();
    }
    let follows_article = language.determiners.has(previous);
    let ends_name =
        language.name_endings.has(word) && previous.starts_capital() && !follows_article;
    if ends_name || (language.name_endings.has(next) && !is_function) {
        return capitalised(&word.to_lowercase());
    }
    let is_article = language.determiners.has(word) && neighbour(index + 1) == " ";
    // "Plan B", and "the US".
    if (word.len() == 1 && !is_article)
        || (follows_article && is_function && language.acronyms.has(word))
    {
        return word.to_uppercase();
    }
    if language.lexicon.is_ordinary(word) && names::is_person(tokens, index, language) {
        return capitalised(&word.to_lowercase());
    }
    if let Some(usual) = language.lexicon.usual(word) {
        return usual.to_owned();
    }
    let (stem, ending) = word.split_at(word.find('\'').unwrap_or(word.len()));
    let usual = language.lexicon.usual(stem);
    usual.map_or_else(|| guess(stem, setup), str::to_owned) + &ending.to_lowercase()
}

/// Whether `word` is an ordinary word with a short prefix or suffix.
fn is_derived(word: &str, language: &Language) -> bool {
    let prefixed = (2..=4)
        .filter_map(|prefix| word.get(prefix..))
        .filter(|_| word.len() > 7);
    let suffixed = (1..=4).filter_map(|suffix| word.get(..word.len().saturating_sub(suffix)));
    let mut stems = prefixed.chain(suffixed);
    stems.any(|stem| stem.len() >= 4 && language.lexicon.is_ordinary(stem))
}

/// The case of an unlisted word. A tokeniser needs fewest pieces for the spelling it saw most.
fn guess(word: &str, setup: &Setup) -> String {
    let small = word.to_lowercase();
    let language = Language::of(setup.source);
    // Without a full list, an unlisted word is more often ordinary than a name.
    let is_ordinary = is_derived(&small, language)
        || !(language.lexicon.is_thorough() || language.capitalises_nouns);
    let lacks_vowel = small.is_ascii() && !small.contains(['a', 'e', 'i', 'o', 'u', 'y']);
    let is_acronym = word.chars().count() <= 3 || lacks_vowel;
    let (name, written) = (capitalised(&small), word.to_owned());
    // The first wins a tie.
    let spellings = match (is_acronym, is_ordinary) {
        (_, false) if word.has_small() => return written,
        (true, _) => [written, name, small],
        (false, true) => [small, written, name],
        (false, false) => [name, small, written],
    };
    let count = |spelling: &String| setup.vocabulary.count(spelling);
    spellings.into_iter().min_by_key(count).unwrap_or_default()
}
