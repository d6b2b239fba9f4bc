//! The words of a language that carry negation, measure or risk, from its file in `data/meaning`.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::patterns::Patterns;
use super::wording::folded;
use crate::language::{Entries, Language};

/// docs/mistakes.md explains each key. A language without a file has none.
#[derive(Debug, Default)]
pub struct Cues {
    pub endings: Vec<String>,
    pub plural: Option<&'static str>,

    pub negations: Patterns,
    pub concord: Patterns,
    pub not_negations: Patterns,
    pub half_negations: Patterns,
    pub repeaters: Patterns,
    pub expletives: Patterns,
    pub completers: Patterns,
    pub restrictions: Patterns,
    pub negative_prefixes: Vec<String>,
    pub reversing_prefixes: Vec<String>,
    pub opposites: BTreeMap<&'static str, &'static str>,
    pub pivotal: Patterns,
    pub not_pivotal: Patterns,
    pub not_reversed: Patterns,
    pub light: Patterns,
    pub homonyms: Patterns,
    pub shared: Patterns,

    pub units: Vec<(&'static str, Patterns)>,
    pub fillers: Patterns,
    pub rates: Patterns,
    pub self_counting: Patterns,
    pub weighing: Patterns,
    pub ages: Patterns,
    pub cardinals: BTreeMap<&'static str, u64>,
    pub months: Vec<Patterns>,
    pub weekdays: Vec<Patterns>,
    pub ordinals: BTreeMap<&'static str, &'static str>,

    pub typed: BTreeMap<&'static str, &'static str>,
    pub typed_openers: BTreeMap<&'static str, &'static str>,
    pub typed_before: Patterns,
    pub subjects: Patterns,
    pub auxiliaries: Patterns,
    pub question_words: Patterns,
    pub date_openers: Patterns,
    pub range_openers: Patterns,

    pub safety: Patterns,
    pub not_safety: Patterns,
    /// Words that only speak of a risk in the company of others.
    pub risks: [[Patterns; 2]; 5],
}

impl Cues {
    /// A file is read on first use, as a model needs only two.
    pub fn of(language: &Language) -> &'static Self {
        macro_rules! read {
            ($file:expr) => {{
                static CUES: OnceLock<Cues> = OnceLock::new();
                CUES.get_or_init(|| Self::parse($file))
            }};
        }
        match language.code {
            "en" => read!(include_str!("../../data/meaning/en.txt")),
            "de" => read!(include_str!("../../data/meaning/de.txt")),
            "fr" => read!(include_str!("../../data/meaning/fr.txt")),
            "ro" => read!(include_str!("../../data/meaning/ro.txt")),
            _ => read!(""),
        }
    }

    fn parse(file: &'static str) -> Self {
        let entries = Entries::new(file);
        let patterns = |key| entries.values(key).collect();
        let affixes = |key| entries.values(key).map(folded).collect();
        let in_order = |key| {
            entries
                .values(key)
                .map(|names| names.split(',').collect())
                .collect()
        };
        let unit = |key: &'static str| Some((key.strip_prefix("unit-")?, patterns(key)));
        Self {
            endings: affixes("endings"),
            plural: entries.values("plural").next(),
            negations: patterns("negations"),
            concord: patterns("concord"),
            not_negations: patterns("not-negations"),
            half_negations: patterns("half-negations"),
            repeaters: patterns("repeaters"),
            expletives: patterns("expletives"),
            completers: patterns("completers"),
            restrictions: patterns("restrictions"),
            negative_prefixes: affixes("negative-prefixes"),
            reversing_prefixes: affixes("reversing-prefixes"),
            opposites: entries.pairs("opposites").collect(),
            pivotal: patterns("pivotal"),
            not_pivotal: patterns("not-pivotal"),
            not_reversed: patterns("not-reversed"),
            light: patterns("light"),
            homonyms: patterns("homonyms"),
            shared: patterns("shared"),
            units: entries.keys().filter_map(unit).collect(),
            fillers: patterns("fillers"),
            rates: patterns("rates"),
            self_counting: patterns("self-counting"),
            weighing: patterns("weighing"),
            ages: patterns("ages"),
            cardinals: entries.numbers("cardinals").collect(),
            months: in_order("months"),
            weekdays: in_order("weekdays"),
            ordinals: entries.pairs("ordinals").collect(),
            typed: entries.pairs("typed").collect(),
            typed_openers: entries.pairs("typed-openers").collect(),
            typed_before: patterns("typed-before"),
            subjects: patterns("subjects"),
            auxiliaries: patterns("auxiliaries"),
            question_words: patterns("question-words"),
            date_openers: patterns("date-openers"),
            range_openers: patterns("range-openers"),
            safety: patterns("safety"),
            not_safety: patterns("not-safety"),
            risks: [
                ["remedies", "dosing"],
                ["schedules", "administering"],
                ["allergens", "avoiding"],
                ["foods", "abstaining"],
                ["mishaps", "urgent"],
            ]
            .map(|keys| keys.map(patterns)),
        }
    }
}
