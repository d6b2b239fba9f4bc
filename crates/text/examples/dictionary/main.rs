//! Rebuilds a file in `dictionaries` from lines that hold a sentence, a tab and its translation:
//!
//! ```sh
//! cargo run --release --example dictionary -- en de < pairs.tsv
//! ```
//!
//! A line with no translation only shows which words the source's language has.

mod align;
mod counterparts;
mod side;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use qhat_text::corpus::{Entry, HEADER, TARGET, fold_of};

use counterparts::Counterparts;
use side::{Sentence, Side};

/// Longer sentences take most of the time, and say least about any one word.
const MAX_WORDS: usize = 50;

fn read(corpus: &str, sides: &mut [Side; 2]) -> Vec<[Sentence; 2]> {
    let lines: BTreeSet<_> = corpus
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .collect();
    let translated: BTreeSet<_> = lines
        .iter()
        .filter(|(_, to)| !to.is_empty())
        .map(|(from, _)| from)
        .collect();
    let is_used = |(from, to): &&(&str, &str)| {
        fold_of(from).is_none() && (!to.is_empty() || !translated.contains(from))
    };
    let pairs = lines.iter().filter(is_used);
    let pairs = pairs.map(|(from, to)| [sides[0].read(from), sides[1].read(to)]);
    let fits = |sentence: &Sentence| (1..=MAX_WORDS).contains(&sentence.words.len());
    pairs.filter(|pair| pair.iter().all(fits)).collect()
}

fn source_lines([source, target]: &[Side; 2], chosen: &[Counterparts]) -> Vec<String> {
    let line = |(stem, counterparts): (&side::Stem, &Counterparts)| {
        let names: Vec<&str> = counterparts
            .iter()
            .map(|&(to, _)| &*target.stems[to].text)
            .collect();
        // A name that is copied needs no entry, and one sighting may be a typo.
        let is_translated = names.iter().any(|name| *name != stem.text);
        if stem.as_ordinary < 2 && !(is_translated && stem.sightings >= 3) {
            return None;
        }
        let total: f32 = counterparts.iter().map(|(_, count)| count).sum();
        let entry = Entry {
            surprise: stem.surprise(),
            frequency: stem.as_ordinary.max(1).ilog2() as u8,
            clarity: counterparts
                .first()
                .map_or(0, |(_, count)| (10.0 * count / total) as u8),
            is_negative: stem.is_negative(),
            counterparts: &names.join(" "),
        };
        Some(entry.line(&stem.text))
    };
    source.stems.iter().zip(chosen).filter_map(line).collect()
}

fn target_lines(target: &Side) -> impl Iterator<Item = String> {
    let telling = target
        .stems
        .iter()
        .filter(|stem| stem.trials >= 7 || stem.is_negative());
    telling.map(|stem| {
        let entry = Entry {
            surprise: stem.surprise(),
            frequency: stem.sightings.ilog2() as u8,
            is_negative: stem.is_negative(),
            ..Entry::default()
        };
        entry.line(&format!("{TARGET}{}", stem.text))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [from, to] = arguments.as_slice() else {
        return Err("usage: dictionary FROM TO < PAIRS".into());
    };
    let mut sides = [Side::new(from), Side::new(to)];
    let pairs = read(&io::read_to_string(io::stdin())?, &mut sides);
    let stems = |pair: &[Sentence; 2]| pair.each_ref().map(|sentence| sentence.stems.clone());
    let numbered: Vec<_> = pairs.iter().map(stems).collect();
    let links = align::links(&numbered, sides.each_ref().map(|side| side.stems.len()));
    let chosen = counterparts::choose(&links, &sides);
    for pair in &pairs {
        counterparts::try_out(pair, &chosen, &mut sides);
    }

    let mut lines = source_lines(&sides, &chosen);
    lines.extend(target_lines(&sides[1]));
    lines.sort();
    let file = format!("dictionaries/{from}-{to}.txt");
    let text = HEADER.to_owned() + &lines.concat();
    fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join(file), text)?;
    Ok(())
}
