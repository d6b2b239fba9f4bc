//! What is known of each language, read from the files in `data`.

mod entries;
mod files;
mod lexicon;
mod likelihood;
mod spelling;

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

pub use entries::Entries;
pub use lexicon::{Lexicon, search_lines};
pub use likelihood::in_any_language;

use crate::script::Script;
use spelling::Spelling;

/// A few short words, in lower case.
#[derive(Debug, Default)]
pub struct Words(BTreeSet<&'static str>);

impl Words {
    /// Whether `word` is among them, in any case.
    pub fn has(&self, word: &str) -> bool {
        const LONGEST: usize = 24;
        word.len() <= LONGEST && self.0.contains(word.to_lowercase().as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }
}

/// A language's rules and word lists.  An unknown language has none.
#[derive(Debug, Default)]
pub struct Language {
    pub code: &'static str,
    pub name: &'static str,
    /// Other codes that models use for it.
    pub aliases: Words,
    /// The main one first.
    pub scripts: Vec<Script>,
    /// Its small letters beyond ASCII. For another script than Latin, none means all.
    pub alphabet: &'static str,
    /// The full stop, where that is not "."
    pub stop: Option<&'static str>,
    /// The comma, where it is a wide one.
    pub comma: Option<&'static str>,
    pub decimal: Option<char>,
    pub thousands: Option<char>,
    pub capitalises_nouns: bool,
    /// Letters that it takes to say what English says in 100.
    pub length: Option<usize>,
    /// Articles, pronouns, prepositions and the like. They include `joining`.
    pub function: Words,
    /// Spellings of chat, which show the language as function words do.
    pub chat: Words,
    /// Words that need another word after them.
    pub joining: Words,
    /// Words that show the next to be a noun.
    pub determiners: Words,
    /// Words that open a clause.
    pub clauses: Words,
    /// Abbreviations that never end a sentence.
    pub titles: Words,
    /// Words that are abbreviations when a number follows.
    pub numbered: Words,
    /// Abbreviations that may end a sentence.
    pub abbreviations: Words,
    /// Acronyms that are spelled like an ordinary word.
    pub acronyms: Words,
    /// Foreign function words that occur in names.
    pub particles: Words,
    /// Verbs that tell the reader to type something.
    pub typing: Words,
    /// Verbs that only do so right before a few quoted words.
    pub sending: Words,
    /// Words that make a name of the word before them.
    pub name_endings: Words,
    /// Words that open the prompt of another of a model's tasks.
    pub tasks: Words,
    /// Names of placeholders that hold a number.
    pub counts: Words,
    /// Words that show `$1` to be a price.
    pub money: Words,
    /// Verbs that a shell command may follow.
    pub running: Words,
    /// Words of prose that may follow a command.
    pub asides: Words,
    /// Nouns that a code in capitals may follow.
    pub codes: Words,
    /// What a code may be said to be.
    pub states: Words,
    /// Words that a person's name follows.
    pub greetings: Words,
    /// Labels that a person's name follows, after a colon.
    pub headers: Words,
    /// Given names, which mark one of `family` as a name.
    pub given: Words,
    /// Family names that are spelled like an ordinary word.
    pub family: Words,
    /// Nouns after which "A" is a letter.
    pub lettered: Words,
    /// Nouns that show one of `acronyms` to be an acronym.
    pub after_acronyms: Words,
    /// Whether "5." is "5th".
    pub has_dotted_ordinals: bool,
    /// Makes a stand-in read as an ordinal, so that it gets the right preposition.
    pub ordinal_ending: &'static str,
    /// Words before an ordinal, where that is written with a full stop.
    pub before_ordinals: Words,
    /// Number words. One of four letters or more is a stem.
    pub numbers: Vec<(&'static str, u64)>,
    /// Signs for digits and multipliers, where numbers are counted in ten thousands.
    pub myriads: Vec<(&'static str, u64)>,
    /// What makes a month of the number before it.
    pub month_sign: Option<&'static str>,
    /// Words that only begin like a number.
    pub not_numbers: Words,
    pub number_joiners: Words,
    /// Whether 97 is "four-twenty-ten-seven".
    pub counts_in_twenties: bool,
    /// Words that a translation may rightly turn into a number.
    pub implied: Vec<(&'static str, u64)>,
    pub scales: Words,
    pub minus: Words,
    /// Words beside the hour of a time, in a language that keeps to the 24-hour clock.
    pub clock: Words,
    pub morning: Words,
    pub afternoon: Words,
    /// Letters that a vocabulary may lack.
    pub letters: Vec<char>,
    /// Outdated letters, each with its replacement.
    spelling: Vec<(char, char)>,
    pub lexicon: Lexicon,
    trigrams: OnceLock<Spelling>,
    /// Words with one of `letters`, a line each, commonest first.
    pub letter_words: &'static str,
}

/// What the language with this code is called in English.
pub fn language_name(code: &str) -> Option<&'static str> {
    Some(Language::of(code).name).filter(|name| !name.is_empty())
}

impl Language {
    pub fn all() -> &'static [Language] {
        &files::LANGUAGES
    }

    /// The language with this code, whatever its region.
    pub fn of(code: &str) -> &'static Language {
        static UNKNOWN: LazyLock<Language> = LazyLock::new(Language::default);
        let code = code.split(['-', '_']).next().unwrap_or(code);
        let known = Self::all().iter().find(|language| {
            language.code.eq_ignore_ascii_case(code) || language.aliases.has(code)
        });
        known.unwrap_or(&UNKNOWN)
    }

    /// Whether it is known to be written in Latin letters.
    pub fn is_latin(&self) -> bool {
        self.scripts == [Script::Latin]
    }

    pub fn is_unspaced(&self) -> bool {
        self.scripts.first().is_some_and(|main| main.is_unspaced())
    }

    pub fn is_caseless(&self) -> bool {
        self.scripts.first().is_some_and(|main| !main.has_case())
    }

    pub fn has_script_of(&self, word: &str) -> bool {
        Script::of_word(word).is_some_and(|script| self.scripts.contains(&script))
    }

    /// How many runs of three letters in `word` no listed word has. Only a thorough list can tell.
    pub fn odd_spellings(&self, word: &str) -> usize {
        match self.lexicon.is_thorough() {
            true => self
                .trigrams
                .get_or_init(|| Spelling::new(self.lexicon))
                .unseen(word),
            false => 0,
        }
    }

    /// `text` with outdated letters replaced.
    pub fn respell(&self, text: &str) -> String {
        let modern = |letter| {
            self.spelling
                .iter()
                .find(|(old, _)| *old == letter)
                .map_or(letter, |(_, new)| *new)
        };
        text.chars().map(modern).collect()
    }
}
