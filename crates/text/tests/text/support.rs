use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::sync::LazyLock;

use qhat_text::{
    Dictionary, Document, Ending, Finding, Format, Output, Prepared, Setup, Vocabulary,
};
use unicode_normalization::UnicodeNormalization;

/// The letters of t5-small. Every four bytes of a word are a token.
struct Alphabet;

impl Vocabulary for Alphabet {
    fn count(&self, text: &str) -> usize {
        text.split(' ').map(|word| word.len().div_ceil(4)).sum()
    }

    fn round_trips(&self, text: &str) -> bool {
        let is_ascii = |c: char| (' '..='~').contains(&c) && !"{}<\\^~`".contains(c);
        text.chars()
            .all(|c| is_ascii(c) || "£«®°»ÉÎÜßàáâäçèéêîóôöùûüăşţșț–—‘’“”„•€".contains(c))
    }
}

/// Every letter but "𠮷", after the normalisation that SentencePiece models have.
struct Multilingual;

impl Vocabulary for Multilingual {
    fn count(&self, text: &str) -> usize {
        text.len().div_ceil(4)
    }

    fn round_trips(&self, text: &str) -> bool {
        text.nfkc().eq(text.chars()) && !text.contains(['𠮷', '\u{200C}'])
    }
}

/// `pair` is two codes, as in "zh-en".
pub fn between(pair: &str) -> Setup<'_> {
    let (source, target) = pair.split_once('-').unwrap();
    Setup {
        source,
        vocabulary: &Multilingual,
        ..english_to(target)
    }
}

static NO_TERMS: BTreeMap<String, String> = BTreeMap::new();

pub fn english_to(target: &str) -> Setup<'_> {
    Setup {
        source: "en",
        target,
        vocabulary: &Alphabet,
        max_tokens: 160,
        terms: &NO_TERMS,
        dictionary: None,
    }
}

/// As [`english_to`], with the dictionary that ships.
pub fn with_dictionary(target: &str) -> Setup<'_> {
    static SHIPPED: LazyLock<BTreeMap<&str, Dictionary>> = LazyLock::new(|| {
        let read = |to| {
            let path = format!("{}/dictionaries/en-{to}.txt", env!("CARGO_MANIFEST_DIR"));
            (to, Dictionary::new(fs::read(path).unwrap()).unwrap())
        };
        ["de", "fr", "ro"].map(read).into()
    });
    Setup {
        dictionary: SHIPPED.get(target),
        ..english_to(target)
    }
}

pub fn parse(input: &str, format: Format) -> Document {
    document(input, format, &english_to("de"))
}

pub fn sentences(input: &str, format: Format) -> Vec<&str> {
    parse(input, format)
        .spans()
        .map(|span| &input[span])
        .collect()
}

fn document(input: &str, format: Format, setup: &Setup) -> Document {
    Document::parse(input.to_owned(), format, setup.source).unwrap()
}

pub fn prepared(input: &str, format: Format, setup: &Setup) -> Vec<Prepared> {
    let document = document(input, format, setup);
    (0..document.spans().len())
        .map(|index| document.prepare(index, setup))
        .collect()
}

/// What the model is first shown, with " | " between the parts.
pub fn shown(input: &str, format: Format) -> String {
    let sentences = prepared(input, format, &english_to("de"));
    sentences
        .iter()
        .flat_map(Prepared::parts)
        .cloned()
        .collect::<Vec<_>>()
        .join(" | ")
}

pub struct Translated {
    pub text: String,
    pub findings: Vec<Finding>,
}

impl Translated {
    /// The text, followed by the code of each finding.
    pub fn report(&self) -> String {
        self.findings
            .iter()
            .fold(self.text.clone(), |report, finding| {
                format!("{report} !{}", finding.code)
            })
    }
}

/// Runs every attempt at every sentence through `model`.
pub fn translate(
    input: &str,
    format: Format,
    setup: &Setup,
    mut model: impl FnMut(&str) -> String,
) -> Translated {
    let mut findings = Vec::new();
    let mut translations = Vec::new();
    for mut attempt in prepared(input, format, setup) {
        findings.extend_from_slice(attempt.findings());
        let finished = loop {
            let output = |part: &String| Output {
                text: model(part),
                ending: Ending::Complete,
            };
            let finished = attempt.finish(
                &attempt.parts().iter().map(output).collect::<Vec<_>>(),
                setup,
            );
            match attempt.retry(&finished, setup) {
                Some(retry) => attempt = retry,
                None => break finished,
            }
        };
        findings.extend(finished.findings);
        translations.push(finished.translation);
    }
    let translations: Vec<_> = translations
        .iter()
        .map(|translation| Some(translation.as_str()))
        .collect();
    Translated {
        text: document(input, format, setup).assemble(&translations),
        findings,
    }
}

/// The report on `input` when the model answers every question with `output`.
pub fn answered(input: &str, output: &str, target: &str) -> String {
    translate(input, Format::Line, &english_to(target), |_| {
        output.to_owned()
    })
    .report()
}

/// The report on `input` from a model that knows only `script`, and copies all else.
pub fn scripted(input: &str, format: Format, script: &[(&str, &str)]) -> String {
    let model = |part: &str| {
        script
            .iter()
            .find(|(asked, _)| *asked == part)
            .map_or(part, |(_, answer)| answer)
            .to_owned()
    };
    translate(input, format, &english_to("de"), model).report()
}

/// The text that a model gives which copies whatever it is shown.
pub fn echoed(input: &str, format: Format) -> String {
    translate(input, format, &english_to("fr"), str::to_owned).text
}

/// Lists every case whose result is not the expected one.
#[track_caller]
pub fn table<I: Debug + Copy, E: Debug, R: Debug + PartialEq<E>>(
    cases: &[(I, E)],
    run: impl Fn(I) -> R,
) {
    let results = cases
        .iter()
        .map(|(input, expected)| (input, run(*input), expected));
    let failures: Vec<_> = results
        .filter(|(_, actual, expected)| actual != *expected)
        .map(|(input, actual, expected)| {
            format!("{input:?}\n    gave {actual:?}\n     not {expected:?}")
        })
        .collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}
