//! A sentence as the checks on meaning read it: folded words and signs, with their stems.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::cues::Cues;
use super::patterns::Patterns;
use crate::chars::{Chars, is_digit};
use crate::finding::quoted;
use crate::language::Language;
use crate::token::{Token, text_of};

/// No ending is taken off that would leave fewer letters.
pub const SHORTEST_STEM: usize = 4;
const LONGEST_STEM: usize = 9;
/// The words of "turn the light off".
const LONGEST_PHRASE: usize = 4;

/// In lower case and without accents.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.nfd().filter(|&c| !is_combining_mark(c));
    let small: String = letters.flat_map(char::to_lowercase).collect();
    small.replace('ß', "ss").replace('œ', "oe")
}

/// What the forms of the folded `word` have in common.
pub fn stem<'a>(word: &'a str, cues: &Cues) -> &'a str {
    let pieces = word.rsplit('\'');
    let mut stem = pieces.max_by_key(|piece| piece.len()).unwrap_or(word);
    if let Some(plural) = cues.plural
        && let Some(single) = stem.strip_suffix(plural)
        && single.len() + 1 >= SHORTEST_STEM
        && !single.ends_with(plural)
    {
        stem = single;
    }
    let bare = cues.endings.iter().filter_map(|end| stem.strip_suffix(end));
    let bare = bare.filter(|bare| bare.len() >= SHORTEST_STEM);
    stem = bare.min_by_key(|bare| bare.len()).unwrap_or(stem);
    // "stopped" and "stop".
    if let [_, _, _, .., last, doubled] = stem.as_bytes()
        && last == doubled
        && last.is_ascii()
    {
        stem = &stem[..stem.len() - 1];
    }
    &stem[..stem.floor_char_boundary(LONGEST_STEM)]
}

/// A word, a number or a sign. "5mg" is two.
pub struct Word<'a> {
    pub token: &'a Token,
    /// The token's index.
    pub index: usize,
    /// Folded.
    pub text: String,
    /// Empty unless the token is a word of letters.
    pub stem: String,
}

pub struct Wording<'a> {
    pub tokens: &'a [Token],
    /// Spaces and hyphens are left out.
    pub words: Vec<Word<'a>>,
    pub language: &'a Language,
    pub cues: &'static Cues,
}

impl<'a> Wording<'a> {
    pub fn new(tokens: &'a [Token], language: &'a Language) -> Self {
        let cues = Cues::of(language);
        let mut words = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            if token.is_space() || token.is_symbol("-") {
                continue;
            }
            let text = folded(&token.text);
            let number = match token.is_word() && text.starts_with(is_digit) {
                true => text.run_length(|c| !c.is_alphabetic()),
                false => 0,
            };
            for piece in <[&str; 2]>::from(text.split_at(number)) {
                let stem = token.is_lettered().then(|| stem(piece, cues));
                words.extend((!piece.is_empty()).then(|| Word {
                    token,
                    index,
                    text: piece.to_owned(),
                    stem: stem.unwrap_or_default().to_owned(),
                }));
            }
        }
        Self {
            tokens,
            words,
            language,
            cues,
        }
    }

    pub fn lettered(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| !word.stem.is_empty())
    }

    /// Whether `word` says something of its own, unlike an article or a pronoun.
    pub fn is_content(&self, word: &Word) -> bool {
        let is_contracted = word.text.contains('\'') && self.language.function.has(&word.stem);
        word.stem.len() > 2
            && !is_contracted
            && !self.language.function.has(&word.token.text)
            && !self.cues.negations.has(&word.text)
    }

    /// Whether `word` has a capital that its place in the sentence does not explain.
    pub fn is_name(&self, word: &Word) -> bool {
        let is_first = || {
            self.lettered()
                .next()
                .is_some_and(|first| first.index == word.index)
        };
        word.token.is_capitalised() && !is_first()
    }

    /// The stem of what `word` reverses, as "unlock" does "lock".
    pub fn opposite<'w>(&self, word: &'w Word) -> Option<&'w str> {
        if let Some(opposite) = self.cues.opposites.get(&*word.text) {
            return Some(opposite);
        }
        let prefixes = self.cues.reversing_prefixes.iter();
        let mut bases = prefixes.filter_map(|prefix| word.text.strip_prefix(prefix));
        let base = bases.find(|base| base.len() > 3 && self.language.lexicon.is_ordinary(base))?;
        (!self.cues.not_reversed.has(&word.text)).then(|| stem(base, self.cues))
    }

    /// Whether one of `phrases` ends with `word`.
    pub fn ends(&self, phrases: &Patterns, word: &Word) -> bool {
        let at = self.place(word);
        let mut starts = at.saturating_sub(LONGEST_PHRASE - 1)..=at;
        starts.any(|start| phrases.opening(&self.words[start..=at]) == Some(at + 1 - start))
    }

    /// Whether losing `word` can turn the sentence around, as with "stop" or "unlock".
    pub fn is_pivotal(&self, word: &Word) -> bool {
        let is_listed =
            self.ends(&self.cues.pivotal, word) && !self.ends(&self.cues.not_pivotal, word);
        (is_listed || self.opposite(word).is_some()) && !self.is_name(word)
    }

    /// Whether `word` is a unit right after a number.
    pub fn is_counted_unit(&self, word: &Word) -> bool {
        let before = self.words[..self.place(word)].last();
        before.is_some_and(|before| self.is_number(before))
            && self
                .cues
                .units
                .iter()
                .any(|(_, names)| names.has(&word.text))
    }

    pub fn is_number(&self, word: &Word) -> bool {
        word.text.starts_with(is_digit) || self.cues.cardinals.contains_key(&*word.text)
    }

    fn place(&self, word: &Word) -> usize {
        self.words
            .partition_point(|earlier| earlier.index < word.index)
    }

    /// The input bytes of a stretch of words, and the words in quotation marks.
    pub fn cite(&self, words: &[Word]) -> (Range<usize>, String) {
        let (first, last) = (&words[0], &words[words.len() - 1]);
        let text = text_of(&self.tokens[first.index..=last.index]);
        (first.token.span.start..last.token.span.end, quoted(&text))
    }
}
