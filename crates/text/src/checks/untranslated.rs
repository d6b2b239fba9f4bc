//! Whether some of the translation is still in the source's language.

use crate::chars::Chars;
use crate::finding::quoted;
use crate::language::Language;
use crate::token::{Token, span_of, text_of};
use crate::{Finding, Verdict};

pub const CODE: &str = "untranslated";

/// The source's ordinary words, and those of them that stand in the output as they were.
fn copied<'a>(
    source: &'a [Token],
    output: &[Token],
    [from, to]: [&Language; 2],
) -> (usize, Vec<&'a Token>) {
    let is_word = |token: &&Token| token.is_word() && token.text.starts_letter();
    let (words, written): (Vec<_>, Vec<_>) = (
        source.iter().filter(is_word).collect(),
        output.iter().filter(is_word).collect(),
    );
    // Names are rightly copied, and so is the "of" between two of their words.
    let is_ordinary = |at: usize| {
        words[at].text.len() > 1
            && (from.scripts.is_empty() || from.has_script_of(&words[at].text))
            && words[at].text.has_small()
            && (!words[at].is_capitalised()
                || (at == 0 && from.lexicon.is_ordinary(&words[at].text)))
    };
    let ordinary: Vec<usize> = (0..words.len()).filter(|&at| is_ordinary(at)).collect();
    // In a longer sentence, a word that gained a capital has become a loan word.
    let is_same = |word: &Token, other: &Token| {
        word.text == other.text
            || (ordinary.len() <= 3 && word.text.eq_ignore_ascii_case(&other.text))
    };
    let is_pair_copied = |at: usize| {
        words.get(at + 1).is_some_and(|next| {
            !next.is_capitalised()
                && written
                    .windows(2)
                    .any(|pair| is_same(words[at], pair[0]) && is_same(next, pair[1]))
        })
    };
    let is_left = |&&at: &&usize| match from.function.has(&words[at].text) {
        _ if to.function.has(&words[at].text) => false,
        true => {
            is_pair_copied(at)
                || (at > 0
                    && is_ordinary(at - 1)
                    && !from.function.has(&words[at - 1].text)
                    && is_pair_copied(at - 1))
        }
        false => {
            written.iter().any(|other| is_same(words[at], other))
                && !to.lexicon.knows(&words[at].text)
        }
    };
    (
        ordinary.len(),
        ordinary
            .iter()
            .filter(is_left)
            .map(|&at| words[at])
            .collect(),
    )
}

fn left(source: &[Token], output: &[Token], languages: [&Language; 2]) -> Option<Finding> {
    let (ordinary, left) = copied(source, output, languages);
    let function_words = left
        .iter()
        .filter(|word| languages[0].function.has(&word.text))
        .count();
    // Without a list of the target's words, a few that both languages have would count as left.
    let [from, to] = languages;
    let may_be_shared =
        to.lexicon.is_empty() && (to.scripts.is_empty() || to.scripts == from.scripts);
    let is_much = (2 * left.len() > ordinary && (left.len() >= 3 || !may_be_shared))
        || (left.len() >= 3 && 4 * left.len() >= ordinary);
    let has_phrase = left.len() >= 3 && (1..left.len()).contains(&function_words);
    let is_unchanged = !left.is_empty() && text_of(source) == text_of(output);
    if !is_much && !has_phrase && !is_unchanged {
        return None;
    }
    let verdict = if left.len() >= 4 && 4 * left.len() >= 3 * ordinary {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    let list: Vec<_> = left.iter().map(|word| word.text.as_str()).collect();
    Some(Finding::new(
        CODE,
        verdict,
        format!(
            "These words were left as they are: {}.",
            quoted(&list.join(" "))
        ),
        left[0].span.start..left[left.len() - 1].span.end,
    ))
}

/// Words of the source's language that the model made up.
fn strayed(source: &[Token], output: &[Token], [from, to]: [&Language; 2]) -> Option<Finding> {
    let is_foreign = |word: &Token| {
        let may_be_native = to.function.has(&word.text)
            || (to.lexicon.is_thorough() && to.lexicon.knows(&word.text))
            || (to.lexicon.is_empty() && word.text.len() < 3)
            || word.is_unspaced();
        from.function.has(&word.text) && !may_be_native
    };
    let mut runs =
        output.split(|token| !token.is_space() && (!token.is_lettered() || token.is_capitalised()));
    let has_strayed = runs.any(|run| run.iter().filter(|word| is_foreign(word)).count() >= 3);
    has_strayed.then(|| partly_in(from, Verdict::Check, source))
}

/// Letters of a source without capitals, in a translation whose language does not have them.
fn in_old_script(
    source: &[Token],
    output: &[Token],
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    let words = || output.iter().filter(|token| token.is_lettered());
    let is_left = |word: &&Token| from.has_script_of(&word.text) && !to.has_script_of(&word.text);
    let left = words().filter(is_left).count();
    let verdict = if 4 * left >= 3 * words().count() {
        Verdict::Poor
    } else {
        Verdict::Check
    };
    (left > 0 && from.is_caseless() && !to.scripts.is_empty())
        .then(|| partly_in(from, verdict, source))
}

fn partly_in(language: &Language, verdict: Verdict, source: &[Token]) -> Finding {
    let message = format!("Some of the translation is in {}.", language.name);
    Finding::new(CODE, verdict, message, span_of(source))
}

pub fn check(source: &[Token], output: &[Token], languages: [&Language; 2]) -> Option<Finding> {
    [left, strayed, in_old_script]
        .iter()
        .find_map(|check| check(source, output, languages))
}
