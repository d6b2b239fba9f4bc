//! Finds the units in a sentence, each with the number that counts it.

use std::ops::Range;

use crate::chars::is_digit;
use crate::checks::numbers::in_words;
use crate::meaning::wording::{Word, Wording};

/// Units that multiply the number before them, and so stand between it and its own unit.
const SCALES: [&str; 3] = ["million", "billion", "trillion"];
/// Units whose word may hold its own number.
const SELF_COUNTING: [&str; 7] = ["times", "minute", "hour", "day", "week", "month", "year"];
const CURRENCY_SIGNS: &str = "$€£¥";

#[derive(Debug)]
pub struct Mention {
    /// What the word can mean: "pound" is a weight and a currency.
    pub units: Vec<&'static str>,
    /// What the number can mean, as digits without zeros at the ends. Empty if there is none.
    pub amounts: Vec<String>,
    /// The unit's first word.
    pub at: usize,
    /// The words of the number and the unit.
    pub words: Range<usize>,
}

impl Mention {
    pub fn has_unit_of(&self, other: &Self) -> bool {
        self.units.iter().any(|unit| other.units.contains(unit))
    }

    pub fn has_amount_of(&self, other: &Self) -> bool {
        self.amounts
            .iter()
            .any(|amount| other.amounts.contains(amount))
    }

    /// Whether this is "1.5 million", and `output` has all its digits.
    pub fn is_written_out(&self, output: &Wording) -> bool {
        let is_same = |word: &Word| {
            word.text.matches(is_digit).count() > 6
                && self.amounts.contains(&significant(&word.text))
        };
        self.is_any(&SCALES) && output.words.iter().any(is_same)
    }

    pub fn is_any(&self, units: &[&str]) -> bool {
        self.units.iter().any(|unit| units.contains(unit))
    }
}

/// The check on numbers sees to separators and zeros.
fn significant(number: &str) -> String {
    let digits = number.replace(|c| !is_digit(c), "");
    digits.trim_matches('0').to_owned()
}

fn is_numeral(word: &Word) -> bool {
    word.text.starts_with(is_digit) && !word.text.contains(char::is_alphabetic)
}

fn spoken(side: &Wording, words: &[Word]) -> Vec<String> {
    let tokens = &side.tokens[words[0].index..=words[words.len() - 1].index];
    let numbers = in_words(tokens, side.language).into_iter();
    numbers
        .map(|number| significant(&number.to_string()))
        .collect()
}

/// The number that ends right before word `end`, with its first word.
fn number_before(
    side: &Wording,
    mut end: usize,
    earlier: &[Mention],
) -> Option<(usize, Vec<String>)> {
    let words = &side.words;
    let unit_at = |at: usize| {
        // The "zwei" that can say "every other" is a number too.
        let mut units = earlier
            .iter()
            .filter(|mention| !mention.is_any(&["alternate"]));
        units.rfind(|mention| mention.at == at)
    };
    let is_scale = |at: usize| unit_at(at).is_some_and(|mention| mention.is_any(&SCALES));
    while end > 0 && (side.cues.fillers.has(&words[end - 1].text) || is_scale(end - 1)) {
        end -= 1;
    }
    let last = end.checked_sub(1)?;
    if is_numeral(&words[last]) {
        return Some((last, vec![significant(&words[last].text)]));
    }
    let is_spoken =
        |at: usize| !words[at].stem.is_empty() && !spoken(side, &words[at..=at]).is_empty();
    let continues = |&at: &usize| {
        is_spoken(at) || (at < last && side.language.number_joiners.has(&words[at].token.text))
    };
    let start = (0..end)
        .rev()
        .take_while(|at| unit_at(*at).is_none() && continues(at))
        .last()?;
    Some((start, spoken(side, &words[start..end])))
}

pub fn mentions(side: &Wording) -> Vec<Mention> {
    let words = &side.words;
    let mut found = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let opening = (side.cues.units.iter())
            .filter_map(|(unit, names)| Some((*unit, names.opening(&words[at..])?)));
        let (units, lengths): (Vec<_>, Vec<_>) = opening.unzip();
        let Some(length) = lengths.into_iter().max() else {
            at += 1;
            continue;
        };
        let mut mention = Mention {
            units,
            amounts: Vec::new(),
            at,
            words: at..at + length,
        };
        let next = words.get(at + 1).filter(|next| is_numeral(next));
        if let Some(next) = next.filter(|_| words[at].token.is_symbol(CURRENCY_SIGNS)) {
            mention.amounts = vec![significant(&next.text)];
            mention.words.end += 1;
        } else if let Some((start, amounts)) = number_before(side, at, &found) {
            (mention.words.start, mention.amounts) = (start, amounts);
        }
        // "twice", "dreistündig"
        if !words[at].stem.is_empty() && mention.is_any(&SELF_COUNTING) {
            mention.amounts.extend(spoken(side, &words[at..=at]));
        }
        if mention.units.len() > 1 && side.cues.weighing.found(words).next().is_some() {
            mention.units.retain(|&unit| unit != "sterling");
        }
        found.push(mention);
        at += length;
    }
    found
}
