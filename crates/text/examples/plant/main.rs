//! Plants one fault at a time in the right German translations that the dictionary did not learn
//! from, and counts those that the checks catch. It reads what the `dictionary` example does:
//!
//! ```sh
//! cargo run --release --example plant -- tuning|reporting < pairs.tsv
//! ```

mod faults;

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs, io};

use qhat_text::corpus::{Fold, fold_of};
use qhat_text::{Dictionary, Document, Ending, Format, Output, Setup, Vocabulary};

use faults::{FAULTS, Planter, noun};

/// Lets every sentence through in one piece.
struct Everything;

impl Vocabulary for Everything {
    fn count(&self, _: &str) -> usize {
        1
    }

    fn round_trips(&self, _: &str) -> bool {
        true
    }
}

/// Whether the checks after decoding object. None if a model would not read `source` as it is.
fn is_flagged(source: &str, translation: &str, setup: &Setup) -> Option<bool> {
    let document = Document::parse(source.to_owned(), Format::Line, "en").ok()?;
    let prepared = document
        .spans()
        .next()
        .map(|_| document.prepare(0, setup))?;
    let output = Output {
        text: translation.to_owned(),
        ending: Ending::Complete,
    };
    let is_plain = matches!(prepared.parts(), [part] if !part.contains("X1"));
    is_plain.then(|| !prepared.finish(&[output], setup).findings.is_empty())
}

fn percent(count: usize, total: usize) -> String {
    format!("{:.1}% of {total}", 100.0 * count as f64 / total as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    let fold = match env::args().nth(1).as_deref() {
        Some("tuning") => Fold::Tuning,
        Some("reporting") => Fold::Reporting,
        _ => return Err("usage: plant tuning|reporting < PAIRS".into()),
    };
    let dictionary = Dictionary::new(fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/dictionaries/en-de.txt"
    ))?);
    let setup = Setup {
        source: "en",
        target: "de",
        vocabulary: &Everything,
        max_tokens: 160,
        terms: &BTreeMap::new(),
        dictionary: dictionary.as_ref(),
    };
    let corpus = io::read_to_string(io::stdin())?;
    let pairs = corpus.lines().filter_map(|line| line.split_once('\t'));
    let pairs: BTreeMap<_, _> = pairs
        .filter(|(from, to)| fold_of(from) == Some(fold) && !to.is_empty())
        .collect();
    let judge = |(from, to): (&'_ str, &'_ str)| is_flagged(from, to, &setup);
    let judged = pairs
        .into_iter()
        .filter_map(|(from, to)| Some((from, Vec::from_iter(to.split(' ')), judge((from, to))?)));
    let judged: Vec<_> = judged.collect();
    let alarms = judged
        .iter()
        .filter(|(.., was_flagged)| *was_flagged)
        .count();
    println!(
        "flagged with no fault planted: {}",
        percent(alarms, judged.len())
    );

    let nouns = judged
        .iter()
        .flat_map(|(_, words, _)| (0..words.len()).filter_map(|at| noun(words, at)));
    let mut planter = Planter {
        rng: fastrand::Rng::with_seed(1),
        nouns: nouns.collect(),
    };
    for (name, plant) in FAULTS {
        // Whether each was flagged before and after.
        let outcomes = judged.iter().filter_map(|(from, words, was_flagged)| {
            let spoiled = plant(&mut planter, words)?;
            Some((*was_flagged, judge((from, &spoiled))?))
        });
        let (all, clean): (Vec<_>, Vec<_>) = outcomes
            .map(|(before, after)| (after, (!before).then_some(after)))
            .unzip();
        let [all, clean] = [all, clean.into_iter().flatten().collect()].map(|caught| {
            percent(
                caught.iter().filter(|caught| **caught).count(),
                caught.len(),
            )
        });
        println!("{name}: {all}; where the right pair passes: {clean}");
    }
    Ok(())
}
