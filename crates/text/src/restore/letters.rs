//! Restores letters that the vocabulary lacks, such as the Ö of "Österreich".
//!
//! Each word of the language that has such a letter votes for it, the more strongly the more
//! letters it shares with the damaged word on either side. So unlisted words are mended too.

use crate::chars::Chars;
use crate::language::Language;
use crate::{UNKNOWN, Vocabulary};

/// How much more a word's vote counts for each further letter that it shares.
const GROWTH: f64 = 12.0;
/// The winner's share of the votes, and its shared letters, at which it is sure.
const SURE_SHARE: f64 = 0.9;
const SURE_LETTERS: usize = 3;

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c == UNKNOWN
}

fn small(c: char) -> char {
    c.to_lowercase().next().unwrap_or(c)
}

/// How many letters agree from the start, and whether all do. The word's edge counts as one.
fn agreement(
    mut damaged: impl Iterator<Item = char>,
    mut known: impl Iterator<Item = char>,
) -> (usize, bool) {
    let mut count = 0;
    loop {
        match (damaged.next(), known.next()) {
            (None, None) => return (count + 1, true),
            (Some(a), Some(b)) if a == UNKNOWN || small(a) == small(b) => count += 1,
            _ => return (count, false),
        }
    }
}

/// How many letters around byte `at` of `known` agree with the damaged word, and whether all do.
fn shared(before: &str, after: &str, known: &str, at: usize) -> (usize, bool) {
    let left = agreement(before.chars().rev(), known[..at].chars().rev());
    let right = agreement(after.chars(), known[at..].chars().skip(1));
    (left.0 + right.0, left.1 && right.1)
}

/// The one of `candidates` that goes between `before` and `after`, and whether that is sure.
fn vote(before: &str, after: &str, candidates: &[char], words: &str) -> Option<(char, bool)> {
    let mut votes = vec![(0.0, 0); candidates.len()];
    let wanted: Vec<char> = candidates.iter().copied().map(small).collect();
    for word in words.lines() {
        for (at, letter) in word.char_indices() {
            let Some(candidate) = wanted.iter().position(|&wanted| wanted == letter) else {
                continue;
            };
            let (letters, is_whole) = shared(before, after, word, at);
            if is_whole {
                return Some((candidates[candidate], true));
            }
            let (weight, most) = &mut votes[candidate];
            (*weight, *most) = (*weight + GROWTH.powi(letters as i32), letters.max(*most));
        }
    }
    let total: f64 = votes.iter().map(|vote| vote.0).sum();
    let (&letter, &(weight, most)) = candidates
        .iter()
        .zip(&votes)
        .max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    (most > 0).then_some((letter, weight >= SURE_SHARE * total && most >= SURE_LETTERS))
}

/// The letter from a name that the model respelled: "S?o Paulo" for "Sao Paulo".
fn from_source(before: &str, after: &str, source: &str) -> Option<char> {
    let words = source
        .split(|c| !is_in_word(c))
        .filter(|word| word.len() > 2);
    let letters = words.flat_map(|word| {
        word.char_indices()
            .map(move |(at, letter)| (word, at, letter))
    });
    letters
        .filter(|_| !before.is_empty())
        .find(|&(word, at, _)| shared(before, after, word, at).1)
        .map(|(_, _, letter)| letter)
}

/// The `lacking` letters whose case fits between `before` and `after`, following `earlier`.
fn candidates(lacking: &[char], earlier: &str, before: &str, after: &str) -> Vec<char> {
    let last = earlier.trim_end().chars().next_back();
    let opens_sentence = before.is_empty() && last.is_none_or(|last| ".!?:\"“„«(".contains(last));
    let in_capitals = before.len() + after.len() > 1 && !before.has_small() && !after.has_small();
    let is_alone = before.is_empty() && after.is_empty();
    let fits = |&letter: &char| match letter.is_uppercase() {
        is_capital if opens_sentence || in_capitals => is_capital,
        _ if is_alone => false,
        // The model would have written the small letter if it could and wanted to.
        true => before.is_empty() && !lacking.contains(&small(letter)),
        false => true,
    };
    lacking.iter().copied().filter(fits).collect()
}

/// `text` with the unknown letters restored that can be, and whether all of those are sure.
pub fn restore(
    text: &str,
    source: &str,
    language: &Language,
    vocabulary: &dyn Vocabulary,
) -> (String, bool) {
    let mut pieces = text.split(UNKNOWN);
    let mut restored = pieces.next().unwrap_or_default().to_owned();
    let mut rest = &text[restored.len()..];
    let mut is_sure = true;
    let is_lacking = |letter: &char| !vocabulary.writes(&letter.to_string());
    for piece in pieces {
        rest = &rest[UNKNOWN.len_utf8()..];
        let (earlier, before) = restored.split_at(restored.trim_end_matches(is_in_word).len());
        let after = &rest[..rest.run_length(is_in_word)];
        let lacking: Vec<char> = language
            .letters
            .iter()
            .copied()
            .filter(is_lacking)
            .collect();
        let candidates = candidates(&lacking, earlier, before, after);
        let letter = match (
            vote(before, after, &candidates, language.letter_words),
            from_source(before, after, source),
        ) {
            (Some((letter, true)), _) | (_, Some(letter)) => letter,
            (Some((guess, false)), None) if before.len() + after.len() > 0 => {
                is_sure = false;
                guess
            }
            _ => UNKNOWN,
        };
        restored.push(letter);
        restored += piece;
        rest = &rest[piece.len()..];
    }
    (restored, is_sure)
}
