//! Whether the words that carry the meaning arrived.
//!
//! Right translations often lack a known counterpart for some word, so each word without one
//! only adds its surprise. A replaced word adds it twice: once as missing, and once as new.

use std::cmp::Reverse;
use std::slice::from_ref;

use super::likeness::holds;
use super::matching::{Matching, Stated};
use super::negation::{Negations, is_half_negation};
use super::sought::Fate;
use super::wording::Wording;
use crate::{Finding, Verdict};

const MISSING: &str = "word-missing";
const COPIED: &str = "word-untranslated";
const UNCLEAR: &str = "word-unclear";
/// A lone word's translation must be the one of this many tenths of its uses.
const CLEAR: u8 = 6;
/// The translator errs on words that were seen fewer than 2 to the power of this times.
const RARE: u8 = 5;
/// The most words that a sentence's reasons name.
const MAX_NAMED: usize = 3;
/// The least surprise at the loss of such a word, whatever the dictionary says.
const OF_RARE: u8 = 4;
const OF_UNKNOWN_COPY: u8 = 5;
const OF_PIVOTAL_OR_COPY: u8 = 8;
/// The surprise at a new word that the dictionary lacks.
const OF_UNKNOWN_NEW: u8 = 2;

/// Weighs the three most surprising losses and the most surprising new word against a limit that
/// grows with the chances to reach it. The numbers were chosen on the tuning fold.
fn is_too_surprising(losses: [u8; 3], novelty: u8, content_words: usize) -> bool {
    let [worst, second, third] = losses.map(usize::from);
    4 * worst + second + third + 5 * usize::from(novelty) >= (18 + 7 * content_words / 2).min(54)
}

/// What the fate of one word says against the translation.
fn surprise(
    &Stated { word, entry, fate }: &Stated,
    source: &Wording,
    [has_lost_negation, has_spare_negation]: [bool; 2],
) -> u8 {
    let cues = source.cues;
    let is_counted_elsewhere =
        || cues.cardinals.contains_key(&*word.text) || source.is_counted_unit(word);
    let least = match fate {
        Fate::Arrived => return 0,
        Fate::Negated if has_lost_negation => return 0,
        _ if has_spare_negation && (entry.is_negative || is_half_negation(word, source)) => {
            return 0;
        }
        _ if source.is_pivotal(word) => OF_PIVOTAL_OR_COPY,
        _ if !source.is_content(word)
            || source.ends(&cues.light, word)
            || is_counted_elsewhere() =>
        {
            return 0;
        }
        Fate::Copied if entry.counterparts.is_empty() => OF_UNKNOWN_COPY,
        Fate::Copied | Fate::Negated => OF_PIVOTAL_OR_COPY,
        _ if entry.frequency < RARE => OF_RARE,
        _ => 0,
    };
    entry.surprise.max(least)
}

/// The surprise of the most surprising word of the output that nothing explains.
fn novelty(matching: &Matching) -> u8 {
    let new = matching
        .written
        .iter()
        .filter(|written| !written.is_explained && matching.output.is_content(written.word));
    let entries = new.map(|written| matching.dictionary.target(&written.word.stem));
    let surprises = entries.map(|entry| entry.map_or(OF_UNKNOWN_NEW, |entry| entry.surprise));
    surprises.fold(1, u8::max)
}

fn finding(stated: &Stated, source: &Wording) -> Finding {
    let (span, name) = source.cite(from_ref(stated.word));
    let (code, message) = match stated.fate {
        Fate::Copied => (
            COPIED,
            format!("{name} was left as it is. Try another word."),
        ),
        Fate::Reversed | Fate::Negated => (
            MISSING,
            format!("The translation may say the opposite of {name}."),
        ),
        _ => (
            MISSING,
            format!("The translation does not seem to say {name}. Try another word."),
        ),
    };
    Finding::new(code, Verdict::Check, message, span)
}

/// A word on its own has nothing to choose between its senses.
fn unclear(
    Matching {
        source,
        output,
        stated,
        ..
    }: &Matching,
) -> Option<Finding> {
    let [Stated { word, entry, .. }] = stated[..] else {
        return None;
    };
    let is_alone = source
        .tokens
        .iter()
        .filter(|token| token.is_content())
        .count()
        == 1;
    if !is_alone || !source.is_content(word) || source.cues.light.has(&word.text) {
        return None;
    }
    let usual = entry.counterparts().next()?;
    let is_usual =
        (output.lettered()).any(|other| holds(&other.text, &other.stem, usual, output.cues));
    let is_clear = is_usual && entry.clarity >= CLEAR && !source.cues.homonyms.has(&word.text);
    let (span, name) = source.cite(from_ref(word));
    let message = format!("On its own, {name} can mean several things. Use it in a sentence.");
    (!is_clear).then(|| Finding::new(UNCLEAR, Verdict::Check, message, span))
}

/// `stated` and `written` are the negations of the source and of the output.
pub fn check(matching: &Matching, stated: &Negations, written: &Negations) -> Vec<Finding> {
    let surplus = [
        stated.most > written.sure.len(),
        written.most > stated.sure.len(),
    ];
    let source = matching.source;
    let weighed =
        (matching.stated.iter()).map(|stated| (surprise(stated, source, surplus), stated));
    let mut absent: Vec<_> = weighed.filter(|&(surprise, _)| surprise > 0).collect();
    absent.sort_by_key(|&(surprise, _)| Reverse(surprise));
    let losses @ [worst, ..] =
        [0, 1, 2].map(|at| absent.get(at).map_or(0, |&(surprise, _)| surprise));
    let content_words = source
        .lettered()
        .filter(|word| source.is_content(word))
        .count();
    if worst == 0 || !is_too_surprising(losses, novelty(matching), content_words) {
        return Vec::from_iter(unclear(matching));
    }
    let named = absent
        .iter()
        .take(MAX_NAMED)
        .filter(|(surprise, _)| surprise + 1 >= worst);
    named.map(|(_, stated)| finding(stated, source)).collect()
}
