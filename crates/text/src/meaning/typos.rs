//! Unknown words that are one slip of the finger from a known one.

use std::slice::from_ref;

use super::dictionary::Dictionary;
use super::wording::{Word, Wording, stem};
use crate::chars::Chars;
use crate::finding::quoted;
use crate::{Finding, Verdict};

const CODE: &str = "likely-typo";
/// Each unknown word costs a pass over the lexicon.
const MAX_SEARCHED: usize = 4;
/// A word seen 2 to the power of this times is no slip.
const ESTABLISHED: u8 = 1;
/// A slip is only likelier than a rare word if its neighbour is this common.
const COMMON: u8 = 5;
/// In words and signs.
const LONG_PROSE: usize = 20;

/// Whether one letter was added, dropped, replaced, or swapped with the next.
fn is_slip(typed: &[u8], meant: &[u8]) -> bool {
    if typed.len().abs_diff(meant.len()) > 1 {
        return false;
    }
    let shared = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    match (&typed[shared..], &meant[shared..]) {
        ([], []) => false,
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b) == (d, c) && rest == other => true,
        (typed, meant) => {
            let (typed_on, meant_on) = (typed.get(1..), meant.get(1..));
            typed_on == meant_on || typed_on == Some(meant) || meant_on == Some(typed)
        }
    }
}

fn is_swap(typed: &str, meant: &str) -> bool {
    meant.len() == typed.len() && meant.chars().all(|letter| typed.contains(letter))
}

fn is_known(word: &Word, source: &Wording, dictionary: &Dictionary) -> bool {
    let lexicon = source.language.lexicon;
    let is_seen = || {
        let entry = dictionary.source(&word.stem);
        entry.is_some_and(|entry| entry.frequency >= ESTABLISHED)
    };
    let base = word.text.strip_suffix("'s").unwrap_or(&word.text);
    lexicon.knows(base)
        || (!base.contains('\'') && is_seen())
        || source.cues.negations.has(&word.text)
}

/// The likeliest word behind `typed`. A negation comes first, as missing it does most harm.
fn meant(typed: &str, source: &Wording, dictionary: &Dictionary) -> Option<String> {
    let (cues, language) = (source.cues, source.language);
    let frequency = |word: &str| {
        dictionary
            .source(stem(word, cues))
            .map_or(0, |entry| entry.frequency)
    };
    let is_near = |word: &&str| is_slip(typed.as_bytes(), word.as_bytes());
    let contracted = cues
        .typed
        .iter()
        .filter(|(bare, _)| is_near(bare) && bare.len() > 3);
    let near = (language.lexicon.words().filter(is_near)).chain(contracted.map(|(_, word)| *word));
    let rank = |word: &&str| {
        (
            cues.negations.has(word),
            is_swap(typed, word),
            frequency(word),
            word.get(..1) == typed.get(..1),
        )
    };
    let best = near
        .filter(|word| frequency(word) >= COMMON)
        .max_by_key(rank);
    // "donot"
    let unspaced = || {
        let mut halves = (2..typed.len() - 1).filter_map(|at| typed.split_at_checked(at));
        let is_phrase = |(first, second): &(&str, &str)| {
            language.function.has(first) && cues.negations.has(second)
        };
        halves
            .find(is_phrase)
            .map(|(first, second)| format!("{first} {second}"))
    };
    unspaced().or(best.map(str::to_owned))
}

/// "Do now give", where the slip made another word.
fn spoiled_prohibition<'a>(source: &'a Wording) -> Option<&'a Word<'a>> {
    let mut words = source.lettered().skip_while(|word| word.text == "please");
    let (first, second) = (words.next()?, words.next()?);
    (first.text == "do" && is_slip(second.text.as_bytes(), b"not")).then_some(second)
}

pub fn check(source: &Wording, dictionary: &Dictionary) -> Vec<Finding> {
    let is_suspect = |word: &&Word| {
        word.text.len() > 2
            && word.token.text.is_ascii()
            && word.token.text.has_small()
            && !source.is_name(word)
            && !is_known(word, source, dictionary)
    };
    let suspects = source.lettered().filter(is_suspect).take(MAX_SEARCHED);
    let slips = suspects.filter_map(|word| {
        let meant = meant(&word.text, source, dictionary)?;
        // In long prose it is more often a rare word, and with a capital a name.
        let may_be_meant = source.words.len() > LONG_PROSE
            || (word.token.is_capitalised() && word.text.len() <= 5);
        let is_likely = !may_be_meant
            || (is_swap(&word.text, &meant) && !word.token.is_capitalised())
            || source.language.function.has(&meant)
            || source.cues.negations.has(&meant);
        is_likely.then_some((word, meant))
    });
    let mut slips: Vec<_> = slips.collect();
    if slips.is_empty() {
        slips.extend(spoiled_prohibition(source).map(|word| (word, "not".to_owned())));
    }
    let finding = |(word, meant): (&Word, String)| {
        let (span, name) = source.cite(from_ref(word));
        let message = format!("{name} may be a typo. Did you mean {}?", quoted(&meant));
        Finding::new(CODE, Verdict::Check, message, span)
    };
    slips.into_iter().map(finding).collect()
}
