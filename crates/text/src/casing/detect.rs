//! Tells capitals and Title Case from names and acronyms.

use std::ops::Range;

use crate::chars::Chars;
use crate::language::Language;
use crate::token::Token;

/// Acronyms are rarely longer.
const LONGEST_ACRONYM: usize = 6;
/// Up to this many words with capitals, or this many letters, may well be a name or a unit.
const FEW: usize = 3;

pub fn is_shouted(token: &Token) -> bool {
    token.is_word() && token.text.has_capital() && !token.text.has_small()
}

/// Whether the token's case can mean anything.
fn is_cased(token: &Token) -> bool {
    let text = token.text.as_str();
    token.is_lettered() && text.chars().count() > 1 && (text.has_capital() || text.has_small())
}

/// Whether all is in capitals but for units such as "mg", and is more than an acronym or two.
pub fn is_in_capitals(tokens: &[Token], language: &Language) -> bool {
    let words = tokens.iter().filter(|token| is_cased(token));
    let (shouted, others): (Vec<_>, Vec<_>) = words.partition(|word| is_shouted(word));
    let is_unit = |word: &&Token| {
        word.text.len() <= FEW && !word.is_capitalised() && !language.function.has(&word.text)
    };
    let is_caseless =
        |token: &Token| token.is_lettered() && !token.text.has_capital() && !token.text.has_small();
    if tokens.iter().any(is_caseless)
        || shouted.len() <= others.len()
        || !others.iter().all(is_unit)
    {
        return false;
    }
    let is_no_acronym = |word: &&Token| {
        let is_ambiguous = shouted.len() == 1 && language.acronyms.has(&word.text);
        word.text.chars().count() > LONGEST_ACRONYM
            || (language.lexicon.is_ordinary(&word.text) && !is_ambiguous)
    };
    shouted.len() >= FEW || shouted.iter().any(is_no_acronym)
}

pub fn is_title(tokens: &[Token], language: &Language) -> bool {
    let words: Vec<_> = (0..tokens.len())
        .filter(|&at| is_cased(&tokens[at]))
        .collect();
    let is_minor = |at: usize| {
        language.function.has(&tokens[at].text) || (at > 0 && tokens[at - 1].is_symbol("-/"))
    };
    let (big, small): (Vec<_>, Vec<_>) = words.iter().partition(|&&at| tokens[at].is_capitalised());
    let is_titled = big.len() > 1 && big.len() > small.len() && small.into_iter().all(is_minor);
    is_titled
        && language.lexicon.is_thorough()
        && (words.len() > FEW || !has_name(tokens, language))
}

/// Whether a capital follows a name or a comma, as in "John Baker" and "Thanks, Bill".
fn has_name(tokens: &[Token], language: &Language) -> bool {
    let is_name = |word: &Token| {
        word.is_content()
            && word.is_capitalised()
            && !is_shouted(word)
            && !language.lexicon.is_ordinary(&word.text)
    };
    let mut triples = tokens.windows(3);
    triples.any(|near| (is_name(&near[0]) || near[0].is_symbol(",")) && near[2].is_capitalised())
}

/// Runs of ordinary words in capitals, as in "Do NOT open", and unlike "the WHO".
pub fn stressed_runs(tokens: &[Token], language: &Language) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match runs.last_mut() {
            _ if !is_shouted(token) || !token.is_lettered() => {}
            Some(run) if run.end + 1 == index && tokens[run.end].is_space() => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    let is_stressed = |word: &Token| {
        let word = word.text.as_str();
        let is_function =
            word.len() > 1 && language.function.has(word) && !language.acronyms.has(word);
        (word.len() > FEW || is_function) && language.lexicon.is_ordinary(word)
    };
    // "the rescue fund (CARE)"
    let is_explained = |run: &Range<usize>| {
        run.len() == 1 && tokens.get(run.end).is_some_and(|next| next.is_symbol(")"))
    };
    runs.retain(|run| !is_explained(run) && tokens[run.clone()].iter().any(is_stressed));
    runs
}
