//! What is known of each language, read from the files in `data`.

mod entries;
mod lexicon;

use std::collections::BTreeSet;
use std::sync::LazyLock;

pub use entries::Entries;
pub use lexicon::{Lexicon, search_lines};

/// A few short words, in lower case.
#[derive(Debug, Default)]
pub struct Words(BTreeSet<&'static str>);

impl Words {
    /// Whether `word` is among them, in any case.
    pub fn has(&self, word: &str) -> bool {
        const LONGEST: usize = 24;
        word.len() <= LONGEST && self.0.contains(word.to_lowercase().as_str())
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
    pub decimal: Option<char>,
    pub thousands: Option<char>,
    pub capitalises_nouns: bool,
    /// Letters that it takes to say what English says in 100.
    pub length: Option<usize>,
    /// Articles, pronouns, prepositions and the like. They include `joining`.
    pub function: Words,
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
    /// Words before an ordinal, where that is written with a full stop.
    pub before_ordinals: Words,
    /// Number words. One of four letters or more is a stem.
    pub numbers: Vec<(&'static str, u64)>,
    /// Words that only begin like a number.
    pub not_numbers: Words,
    pub number_joiners: Words,
    /// Whether 97 is "four-twenty-ten-seven".
    pub counts_in_twenties: bool,
    /// Words that a translation may rightly turn into a number.
    pub implied: Vec<(&'static str, u64)>,
    pub scales: Words,
    pub minus: Words,
    pub morning: Words,
    pub afternoon: Words,
    /// Letters that a vocabulary may lack.
    pub letters: Vec<char>,
    /// Outdated letters, each with its replacement.
    spelling: Vec<(char, char)>,
    pub lexicon: Lexicon,
    /// Words with one of `letters`, a line each, commonest first.
    pub letter_words: &'static str,
}

macro_rules! language {
    ($code:literal $(, $field:ident = $extension:literal)*) => {
        Language {
            code: $code,
            $($field: include_str!(concat!("../../data/derived/", $code, $extension)).into(),)*
            ..Language::parse(include_str!(concat!("../../data/", $code, ".txt")))
        }
    };
}

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    vec![
        language!("en", lexicon = ".words"),
        language!("de", lexicon = ".words", letter_words = ".letters"),
        language!("fr", lexicon = ".words", letter_words = ".letters"),
        language!("ro", lexicon = ".words", letter_words = ".letters"),
        language!("es"),
        language!("it"),
        language!("pt"),
        language!("nl"),
        language!("pl"),
        language!("sv"),
        language!("tr"),
        language!("id"),
    ]
});

/// What the language with this code is called in English.
pub fn language_name(code: &str) -> Option<&'static str> {
    Some(Language::of(code).name).filter(|name| !name.is_empty())
}

impl Language {
    pub fn all() -> &'static [Language] {
        &LANGUAGES
    }

    /// The language with this code, whatever its region.
    pub fn of(code: &str) -> &'static Language {
        static UNKNOWN: LazyLock<Language> = LazyLock::new(Language::default);
        let code = code.split(['-', '_']).next().unwrap_or(code);
        let known = Self::all()
            .iter()
            .find(|language| language.code.eq_ignore_ascii_case(code));
        known.unwrap_or(&UNKNOWN)
    }

    fn parse(file: &'static str) -> Self {
        let entries = Entries::new(file);
        let values = |key| entries.values(key);
        let words = |key| Words(values(key).collect());
        let numbers = |key| entries.numbers(key).collect();
        let letter = |value: &str| {
            if value == "space" {
                Some(' ')
            } else {
                value.chars().next()
            }
        };
        Self {
            name: values("name").next().unwrap_or_default(),
            decimal: values("decimal").find_map(letter),
            thousands: values("thousands").find_map(letter),
            capitalises_nouns: words("capitals").has("nouns"),
            function: Words(values("function").chain(values("joining")).collect()),
            joining: words("joining"),
            determiners: words("determiners"),
            clauses: words("clauses"),
            titles: words("titles"),
            numbered: words("numbered"),
            abbreviations: words("abbreviations"),
            acronyms: words("acronyms"),
            particles: words("particles"),
            typing: words("typing"),
            sending: words("sending"),
            name_endings: words("name-endings"),
            tasks: words("tasks"),
            counts: words("counts"),
            money: words("money"),
            running: words("running"),
            asides: words("asides"),
            codes: words("codes"),
            states: words("states"),
            greetings: words("greetings"),
            headers: words("headers"),
            given: words("given"),
            family: words("family"),
            lettered: words("lettered"),
            after_acronyms: words("after-acronyms"),
            before_ordinals: words("before-ordinals"),
            numbers: numbers("numbers"),
            not_numbers: words("not-numbers"),
            number_joiners: words("number-joiners"),
            counts_in_twenties: words("counting").has("twenties"),
            implied: numbers("implied"),
            scales: words("scales"),
            minus: words("minus"),
            morning: words("morning"),
            afternoon: words("afternoon"),
            length: values("length").find_map(|length| length.parse().ok()),
            letters: values("letters").filter_map(letter).collect(),
            spelling: entries
                .pairs("spelling")
                .filter_map(|(old, new)| letter(old).zip(letter(new)))
                .collect(),
            ..Self::default()
        }
    }

    pub fn has_dotted_ordinals(&self) -> bool {
        self.before_ordinals.iter().next().is_some()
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
