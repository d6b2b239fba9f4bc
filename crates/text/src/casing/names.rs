//! Names and acronyms that are spelled like ordinary words, known by their neighbours.

use crate::chars::Chars;
use crate::language::Language;
use crate::token::Token;

/// The word that is `steps` words from `index`, with only a space after each.
fn neighbour(tokens: &[Token], index: usize, steps: isize) -> &str {
    let at = index.wrapping_add_signed(2 * steps);
    let word = tokens
        .get(at)
        .filter(|_| tokens[at.midpoint(index)].is_space());
    word.map_or("", |word| &word.text)
}

/// Whether a name is due at `index`: after "Hi", "Dr." or "To:".
fn is_addressed(tokens: &[Token], index: usize, language: &Language) -> bool {
    match &tokens[..index] {
        [.., label, colon, _] if colon.is_symbol(":") => language.headers.has(&label.text),
        [.., title, stop, _] if stop.is_symbol(".") => {
            language.greetings.has(&title.text) && language.titles.has(&title.text)
        }
        _ => language.greetings.has(neighbour(tokens, index, -1)),
    }
}

/// "Hi Mark", "To: Bill Green", and "Bill Green" anywhere.
pub fn is_person(tokens: &[Token], index: usize, language: &Language) -> bool {
    let word = &tokens[index].text;
    let [previous, next] = [-1, 1].map(|steps| neighbour(tokens, index, steps));
    let is_full_name = |given, family| language.given.has(given) && language.family.has(family);
    let is_second = previous.starts_capital()
        && !language.function.has(previous)
        && is_addressed(tokens, index - 2, language)
        && !tokens.get(index + 2).is_some_and(Token::is_word);
    let may_be_name = !language.function.has(word) && !language.acronyms.has(word);
    is_full_name(word, next)
        || is_full_name(previous, word)
        || (may_be_name && (is_second || is_addressed(tokens, index, language)))
}

/// "IT department", and the "A" of "Plan A is better" or "Vitamin A".
pub fn keeps_capitals(tokens: &[Token], index: usize, language: &Language) -> bool {
    let word = &tokens[index].text;
    let [previous, next] = [-1, 1].map(|steps| neighbour(tokens, index, steps));
    match word.len() {
        1 => language.joining.has(next) || language.lettered.has(previous),
        _ => language.acronyms.has(word) && language.after_acronyms.has(next),
    }
}
