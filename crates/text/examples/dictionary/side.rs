//! The stems of one language of a corpus.

use std::collections::HashMap;

use qhat_text::corpus::{Stemmed, stemmed};

/// What was seen of one stem.
#[derive(Default)]
pub struct Stem {
    pub text: String,
    pub is_content: bool,
    /// In all the text, and of those, not as a name.
    pub sightings: usize,
    pub as_ordinary: usize,
    /// In pairs of sentences, and of those, without a counterpart.
    pub trials: usize,
    pub misses: usize,
    /// In a sentence with no negation, and of those, with one in the other language.
    pub affirmed: usize,
    pub denied: usize,
}

pub struct Sentence {
    pub words: Vec<Stemmed>,
    /// The number of each word's stem.
    pub stems: Vec<usize>,
    pub is_negated: bool,
}

pub struct Side<'a> {
    pub language: &'a str,
    pub stems: Vec<Stem>,
    numbers: HashMap<String, usize>,
}

impl<'a> Side<'a> {
    pub fn new(language: &'a str) -> Self {
        Self {
            language,
            stems: Vec::new(),
            numbers: HashMap::new(),
        }
    }

    /// Counts the words of `line`.
    pub fn read(&mut self, line: &str) -> Sentence {
        let (words, is_negated) = stemmed(line, self.language);
        let mut count = |word: &Stemmed| {
            let number = *self.numbers.entry(word.stem.clone()).or_insert_with(|| {
                self.stems.push(Stem {
                    text: word.stem.clone(),
                    is_content: word.is_content,
                    ..Stem::default()
                });
                self.stems.len() - 1
            });
            self.stems[number].sightings += 1;
            self.stems[number].as_ordinary += usize::from(!word.is_name);
            number
        };
        Sentence {
            stems: words.iter().map(&mut count).collect(),
            words,
            is_negated,
        }
    }
}

impl Stem {
    /// Starts from two made-up trials, so that a rare word proves little.
    pub fn surprise(&self) -> u8 {
        let miss_rate = (self.misses as f32 + 0.5) / (self.trials as f32 + 2.0);
        (-2.0 * miss_rate.ln()).round() as u8
    }

    pub fn is_negative(&self) -> bool {
        self.denied >= 2 && 3 * self.denied > self.affirmed + 1
    }
}
