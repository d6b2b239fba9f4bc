//! Ways to spoil a right German translation. Each gives None where it does not apply.

use fastrand::Rng;

const NUMBERS: [&str; 10] = [
    "zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn", "zwölf",
];
/// Each may take the place of another of its row.
const UNITS: [&[&str]; 8] = [
    &["Meilen", "Kilometer", "Meter", "cm", "Fuß"],
    &[
        "Sekunden", "Minuten", "Stunden", "Tage", "Wochen", "Monate", "Jahre",
    ],
    &["km", "cm", "mm"],
    &["Tagen", "Monaten", "Jahren"],
    &["Dollar", "Euro", "Pfund", "Yen"],
    &["mg", "ml", "g", "kg", "Liter", "Tonnen"],
    &["Millionen", "Milliarden"],
    &["Prozent", "Grad"],
];
const NEGATIONS: [(&str, &str); 8] = [
    ("nicht", ""),
    ("nie", ""),
    ("niemals", ""),
    ("ohne", "mit"),
    ("kein", "ein"),
    ("keine", "eine"),
    ("keinen", "einen"),
    ("nichts", "etwas"),
];
const VERBS: [&str; 12] = [
    "ist", "sind", "war", "hat", "haben", "habe", "kann", "können", "wird", "werden", "muss", "bin",
];

pub struct Planter<'a> {
    pub rng: Rng,
    /// What a noun may be replaced by.
    pub nouns: Vec<&'a str>,
}

pub type Fault = fn(&mut Planter, &[&str]) -> Option<String>;

pub const FAULTS: [(&str, Fault); 6] = [
    ("number changed", change_number),
    ("unit changed", change_unit),
    ("negation dropped", drop_negation),
    ("negation added", add_negation),
    ("noun replaced", replace_noun),
    ("clause dropped", drop_clause),
];

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// The word at `at`, if it has a capital and follows an article or an adjective.
pub fn noun<'a>(words: &[&'a str], at: usize) -> Option<&'a str> {
    let (before, word) = (words.get(at.checked_sub(1)?)?, bare(words[at]));
    let is_inflected = ["e", "en", "er", "em", "es", "das", "ein"]
        .iter()
        .any(|end| before.ends_with(end));
    let is_noun = word.starts_with(char::is_uppercase) && word.len() > 3 && !word.starts_with("Ih");
    (is_noun && is_inflected && before.starts_with(char::is_lowercase)).then_some(word)
}

/// Replaces one of the words for which `change` has a replacement.
fn edit(
    rng: &mut Rng,
    words: &[&str],
    mut change: impl FnMut(&mut Rng, usize) -> Option<String>,
) -> Option<String> {
    let edits: Vec<_> = (0..words.len())
        .filter_map(|at| Some((at, change(rng, at)?)))
        .collect();
    let (at, new) = rng.choice(edits)?;
    let word = words[at].replacen(bare(words[at]), &new, 1);
    Some(
        [&words[..at], &[&word], &words[at + 1..]]
            .concat()
            .join(" "),
    )
}

fn another(rng: &mut Rng, choices: &[&str], word: &str) -> Option<String> {
    let others: Vec<_> = choices.iter().filter(|other| **other != word).collect();
    rng.choice(others).map(|other| (*other).to_owned())
}

fn is_number(word: &str) -> bool {
    NUMBERS.contains(&word) || word.starts_with(|c: char| c.is_ascii_digit())
}

fn change_number(planter: &mut Planter, words: &[&str]) -> Option<String> {
    edit(&mut planter.rng, words, |rng, at| {
        let word = Some(bare(words[at])).filter(|word| is_number(word))?;
        match word.as_bytes()[0] {
            first @ b'0'..=b'9' => Some(format!(
                "{}{}",
                (first - b'0' + rng.u8(..8)) % 9 + 1,
                &word[1..]
            )),
            _ => another(rng, &NUMBERS, word),
        }
    })
}

fn change_unit(planter: &mut Planter, words: &[&str]) -> Option<String> {
    edit(&mut planter.rng, words, |rng, at| {
        let word = bare(words[at]);
        let row = UNITS.iter().find(|row| row.contains(&word))?;
        another(rng, row, word).filter(|_| at > 0 && is_number(bare(words[at - 1])))
    })
}

fn drop_negation(planter: &mut Planter, words: &[&str]) -> Option<String> {
    edit(&mut planter.rng, words, |_, at| {
        let (_, opposite) = NEGATIONS
            .iter()
            .find(|(word, _)| *word == bare(words[at]))?;
        Some((*opposite).to_owned())
    })
}

fn add_negation(planter: &mut Planter, words: &[&str]) -> Option<String> {
    edit(&mut planter.rng, words, |_, at| match words[at] {
        word @ ("ein" | "eine" | "einen") => Some(format!("k{word}")),
        word => VERBS.contains(&word).then(|| format!("{word} nicht")),
    })
}

fn replace_noun(planter: &mut Planter, words: &[&str]) -> Option<String> {
    edit(&mut planter.rng, words, |rng, at| {
        let old = noun(words, at)?;
        rng.choice(&planter.nouns)
            .filter(|new| **new != old)
            .map(|new| (*new).to_owned())
    })
}

fn drop_clause(planter: &mut Planter, words: &[&str]) -> Option<String> {
    let mut clauses: Vec<_> = words.split_inclusive(|word| word.ends_with(',')).collect();
    let long: Vec<_> = (1..clauses.len())
        .filter(|&at| clauses[at].len() >= 4)
        .collect();
    clauses.remove(planter.rng.choice(long)?);
    Some(clauses.concat().join(" "))
}
