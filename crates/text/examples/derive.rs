//! Rebuilds a language's files in `data/derived` from a corpus with one sentence a line:
//!
//! ```sh
//! cargo run -p qhat-text --example derive -- LANGUAGE WORDS < corpus.txt
//! ```

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use qhat_text::corpus::{hard_letters, words};

/// Sentences that must write two words with capitals before they count as a name.
const NAME_SIGHTINGS: usize = 4;
/// Words with a hard letter in a place where only text in capitals needs it.
const WORDS_FOR_CAPITALS: usize = 600;

/// How often each spelling of a word was seen, away from the start of a sentence and in all.
#[derive(Default)]
struct Sightings {
    spellings: BTreeMap<String, usize>,
    total: usize,
}

impl Sightings {
    fn add(&mut self, spelling: &str, telling: bool) {
        self.total += 1;
        if telling {
            *self.spellings.entry(spelling.to_owned()).or_default() += 1;
        }
    }

    /// Headings and names inflate capitals, so lower case counts double.
    fn usual(&self) -> Option<&str> {
        let weight = |spelling: &str| if is_capitalised(spelling) { 1 } else { 2 };
        let best = self
            .spellings
            .iter()
            .max_by_key(|(spelling, count)| *count * weight(spelling));
        best.map(|(spelling, _)| spelling.as_str())
    }
}

type Counts = BTreeMap<String, Sightings>;

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn count(language: &str, corpus: &str) -> (Counts, Counts) {
    let (mut singles, mut pairs) = (Counts::new(), Counts::new());
    for line in corpus.lines().collect::<BTreeSet<_>>() {
        let words = words(line, language);
        let is_prose = words
            .iter()
            .filter(|(word, _)| !is_capitalised(word))
            .count()
            * 3
            > words.len();
        for (index, (word, follows_word)) in words.iter().enumerate() {
            singles
                .entry(word.to_lowercase())
                .or_default()
                .add(word, is_prose && *follows_word);
            if is_prose && *follows_word && words[index - 1].1 {
                let pair = format!("{} {word}", words[index - 1].0);
                pairs
                    .entry(pair.to_lowercase())
                    .or_default()
                    .add(&pair, true);
            }
        }
    }
    (singles, pairs)
}

fn by_frequency(counts: &Counts) -> Vec<(&String, &Sightings)> {
    let mut sorted: Vec<_> = counts.iter().collect();
    sorted.sort_by_key(|(_, sightings)| Reverse(sightings.total));
    sorted
}

/// The commonest words, and the names of two words that hold an ordinary word ("New York").
fn word_list(singles: &Counts, pairs: &Counts, size: usize, with_names: bool) -> String {
    let mut list: BTreeMap<&String, &str> = by_frequency(singles)
        .into_iter()
        .filter_map(|(key, sightings)| Some((key, sightings.usual()?)))
        .take(size)
        .collect();
    let is_ordinary = |word: &str| {
        singles[&word.to_lowercase()]
            .usual()
            .is_some_and(|usual| !is_capitalised(usual))
    };
    for (key, sightings) in pairs
        .iter()
        .filter(|(_, pair)| with_names && pair.total >= NAME_SIGHTINGS)
    {
        let is_name = |pair: &&str| {
            pair.split(' ')
                .all(|word| is_capitalised(word) && word.len() > 1)
                && pair.split(' ').any(is_ordinary)
        };
        list.extend(sightings.usual().filter(is_name).map(|name| (key, name)));
    }
    list.values().map(|word| format!("{word}\n")).collect()
}

/// The words that may need one of `letters`, commonest first.
fn letter_list(singles: &Counts, letters: &[char]) -> String {
    let small: Vec<char> = letters
        .iter()
        .flat_map(|letter| letter.to_lowercase())
        .collect();
    let mut for_capitals = 0;
    let mut list = String::new();
    for (word, _) in by_frequency(singles) {
        let needed = word.starts_with(small.as_slice()) || word.contains(letters);
        let spare = !needed && word.contains(small.as_slice()) && for_capitals < WORDS_FOR_CAPITALS;
        for_capitals += usize::from(spare);
        if needed || spare {
            list += &format!("{word}\n");
        }
    }
    list
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [language, size] = arguments.as_slice() else {
        return Err("usage: derive LANGUAGE WORDS < CORPUS".into());
    };
    let (singles, pairs) = count(language, &io::read_to_string(io::stdin())?);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data/derived");
    let letters = hard_letters(language);
    // Only a source language needs names, and only a target has hard letters.
    let list = word_list(&singles, &pairs, size.parse()?, letters.is_empty());
    fs::write(folder.join(format!("{language}.words")), list)?;
    if !letters.is_empty() {
        fs::write(
            folder.join(format!("{language}.letters")),
            letter_list(&singles, letters),
        )?;
    }
    Ok(())
}
