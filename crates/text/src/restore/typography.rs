//! Small signs and spellings that the model cannot know about.

use std::ops::Range;

use crate::casing;
use crate::chars::Chars;
use crate::language::Language;
use crate::token::{Kind, Token};

fn is_full_stop(token: &Token, language: &Language) -> bool {
    !token.kept && (token.is_symbol(".") || language.stop == Some(&token.text))
}

pub fn restore(source: &[Token], output: &mut Vec<Token>, target: &Language) {
    output.dedup_by(|a, b| a.is_space() && b.is_space() && !a.kept);
    output.pop_if(|last| last.is_space());
    if output.first().is_some_and(Token::is_space) {
        output.remove(0);
    }
    for word in output
        .iter_mut()
        .filter(|token| token.is_word() && !token.text.is_ascii())
    {
        // A name from the source, such as "Beşiktaş", keeps its letters.
        if !source.iter().any(|token| token.text == word.text) {
            word.text = target.respell(&word.text);
        }
    }
    if source
        .first()
        .is_some_and(|first| first.is_lettered() && first.is_capitalised())
    {
        casing::open_sentence(output);
    }
    // A label or a heading gains no full stop, but an abbreviation keeps its own.
    let is_open = source.last().is_some_and(Token::is_content);
    if let [.., word, stop] = output.as_slice()
        && is_open
        && is_full_stop(stop, target)
        && (word.text.len() > 3 || stop.text != "." || target.function.has(&word.text))
    {
        output.pop();
    }
    if source.iter().any(|token| token.is_symbol("…")) {
        restore_ellipses(output);
    }
    for index in (1..source.len().saturating_sub(1))
        .filter(|&index| source[index].is_space() && source[index].text != " ")
    {
        restore_tie(source, index, output);
    }
}

fn restore_ellipses(output: &mut Vec<Token>) {
    let is_dot = |token: &Token| !token.kept && token.is_symbol(".");
    while let Some(at) = output.windows(3).position(|near| near.iter().all(is_dot)) {
        output.splice(at..at + 3, [Token::written(Kind::Symbol, "…")]);
    }
}

/// Puts the no-break space at `index` beside the same word, or else in about the same place.
fn restore_tie(source: &[Token], index: usize, output: &mut [Token]) {
    let expected = index * output.len() / source.len();
    let spaces = (1..output.len().saturating_sub(1))
        .filter(|&at| output[at].text == " " && !output[at].kept);
    let differences = |at: usize| {
        usize::from(output[at - 1].text != source[index - 1].text)
            + usize::from(output[at + 1].text != source[index + 1].text)
    };
    if let Some(at) = spaces.min_by_key(|&at| (differences(at), at.abs_diff(expected))) {
        output[at].text.clone_from(&source[index].text);
    }
}

/// Undoes the capital and the full stop that a model gives to a piece of a sentence.
pub fn join(
    sentence: &[Token],
    part: Range<usize>,
    output: &mut Vec<Token>,
    [from, target]: [&Language; 2],
) {
    let (before, source) = (&sentence[..part.start], &sentence[part]);
    if !source.iter().rev().take(2).any(Token::is_stop) {
        output.pop_if(|last| is_full_stop(last, target));
    }
    let is_small = |word: &str| match target.lexicon.usual(word) {
        Some(usual) => !usual.has_capital(),
        None if target.capitalises_nouns || target.lexicon.is_thorough() => false,
        None => !source.iter().any(|token| token.text == word),
    };
    let last_before = before
        .iter()
        .rfind(|token| token.is_content() || token.is_stop());
    let starts_small = match from.is_caseless() {
        true => last_before.is_some_and(Token::is_word),
        false => source
            .first()
            .is_some_and(|first| first.is_word() && first.text.starts_small()),
    };
    if let Some(first) = output
        .first_mut()
        .filter(|first| starts_small && first.is_word() && is_small(&first.text))
    {
        first.text = first.text.to_lowercase();
    }
}
