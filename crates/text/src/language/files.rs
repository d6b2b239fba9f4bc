//! Reads the files in `data`.

use std::sync::LazyLock;

use super::{Entries, Language, Words};
use crate::script::Script;

macro_rules! language {
    ($code:literal $(, $field:ident = $extension:literal)*) => {
        Language {
            code: $code,
            $($field: include_str!(concat!("../../data/derived/", $code, $extension)).into(),)*
            ..Language::parse(include_str!(concat!("../../data/", $code, ".txt")))
        }
    };
}

pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    vec![
        language!("en", lexicon = ".words"),
        language!("de", lexicon = ".words", letter_words = ".letters"),
        language!("fr", lexicon = ".words", letter_words = ".letters"),
        language!("ro", lexicon = ".words", letter_words = ".letters"),
        language!("af"),
        language!("ar"),
        language!("bg"),
        language!("ca"),
        language!("cs"),
        language!("da"),
        language!("el"),
        language!("es"),
        language!("et"),
        language!("fa"),
        language!("fi"),
        language!("he"),
        language!("hi"),
        language!("hr"),
        language!("hu"),
        language!("id"),
        language!("it"),
        language!("ja"),
        language!("ko"),
        language!("nl"),
        language!("no"),
        language!("pl"),
        language!("pt"),
        language!("ru"),
        language!("sk"),
        language!("sv"),
        language!("sw"),
        language!("th"),
        language!("tl"),
        language!("tr"),
        language!("uk"),
        language!("vi"),
        language!("zh"),
    ]
});

impl Language {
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
            aliases: words("aliases"),
            scripts: values("scripts").filter_map(Script::named).collect(),
            alphabet: values("alphabet").next().unwrap_or_default(),
            stop: values("stop").next(),
            comma: values("comma").next(),
            has_dotted_ordinals: words("ordinals").has("dotted"),
            ordinal_ending: values("ordinal-ending").next().unwrap_or_default(),
            myriads: numbers("myriads"),
            month_sign: values("month-sign").next(),
            decimal: values("decimal").find_map(letter),
            thousands: values("thousands").find_map(letter),
            capitalises_nouns: words("capitals").has("nouns"),
            function: Words(values("function").chain(values("joining")).collect()),
            chat: words("chat"),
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
            clock: words("clock"),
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
}
