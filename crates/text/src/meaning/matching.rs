//! Which words of a source have a counterpart in its translation, and which of the translation's
//! words that explains.

use super::dictionary::{Dictionary, Entry};
use super::likeness::outline;
use super::sought::{Claim, Fate, Sought};
use super::wording::{Word, Wording};

pub struct Stated<'a> {
    pub word: &'a Word<'a>,
    pub entry: Entry<'a>,
    pub fate: Fate,
}

pub struct Written<'a> {
    pub word: &'a Word<'a>,
    pub is_explained: bool,
}

pub struct Matching<'a> {
    pub source: &'a Wording<'a>,
    pub output: &'a Wording<'a>,
    pub dictionary: &'a Dictionary,
    pub stated: Vec<Stated<'a>>,
    pub written: Vec<Written<'a>>,
}

/// Whether another source word has a better claim to a word of this `length`. A compound has room
/// for two words, and two neighbours may become one.
fn is_beaten((at, claim): &(usize, Claim), rivals: &[(usize, Claim)], length: usize) -> bool {
    rivals.iter().any(|(other, rival)| {
        rival.rank < claim.rank && other.abs_diff(*at) > 1 && rival.letters + claim.letters > length
    })
}

impl<'a> Matching<'a> {
    pub fn new(source: &'a Wording, output: &'a Wording, dictionary: &'a Dictionary) -> Self {
        let (mut sought, mut stated, mut written) = (Vec::new(), Vec::new(), Vec::new());
        for word in source.lettered() {
            let seeking = Sought::new(word, source, dictionary);
            stated.push(Stated {
                word,
                entry: seeking.entry,
                fate: Fate::Missing,
            });
            sought.push(seeking);
        }
        for word in output.lettered() {
            let sounds = outline(&word.text);
            let claim = |at: usize| Some((at, sought[at].claim(word, &sounds, output)?));
            let claims: Vec<_> = (0..sought.len()).filter_map(claim).collect();
            for (at, claim) in claims
                .iter()
                .filter(|claim| !is_beaten(claim, &claims, word.text.len()))
            {
                stated[*at].fate = stated[*at].fate.max(claim.fate);
            }
            let is_explained =
                (claims.iter()).any(|(at, _)| !source.cues.negations.has(&stated[*at].word.text));
            written.push(Written { word, is_explained });
        }
        // "noon" may be "12 Uhr".
        for stated in &mut stated {
            let mut implied = source.language.implied.iter();
            let is_written = |number: u64| {
                output
                    .words
                    .iter()
                    .any(|word| word.text.split('.').next() == Some(&number.to_string()))
            };
            if implied.any(|&(word, number)| word == stated.word.text && is_written(number)) {
                stated.fate = Fate::Arrived;
            }
        }
        Self {
            source,
            output,
            dictionary,
            stated,
            written,
        }
    }
}
