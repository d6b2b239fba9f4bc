//! Plain text and HTML, a model's answers to them, and dictionaries.

#![no_main]

#[allow(dead_code)]
#[path = "../../crates/text/tests/text/support.rs"]
mod support;

use libfuzzer_sys::fuzz_target;
use qhat_text::{Dictionary, Document, Format, Setup};

const FORMATS: [Format; 3] = [Format::Text, Format::Line, Format::Html];
const PAIRS: [[&str; 2]; 5] = [
    ["en", "de"],
    ["en", "fr"],
    ["de", "en"],
    ["zh", "ro"],
    ["mul", "ja"],
];

// After two bytes that choose the format and languages come the input, the model's answer and the
// dictionary's entries, with \x01 between them. Without an answer, the model copies its input.
fuzz_target!(|bytes: &[u8]| {
    let Some((&[format, pair], rest)) = bytes.split_first_chunk() else {
        return;
    };
    let format = FORMATS[usize::from(format) % FORMATS.len()];
    let [source, target] = PAIRS[usize::from(pair) % PAIRS.len()];
    let rest = String::from_utf8_lossy(rest);
    let mut parts = rest.splitn(3, '\x01');
    let (input, answer) = (parts.next().unwrap_or_default(), parts.next());
    let entries = parts
        .next()
        .map(|entries| format!("!qhat dictionary 1\n{entries}"));
    let dictionary = entries.and_then(|entries| Dictionary::new(entries.into()));

    let Ok(document) = Document::parse(input.into(), format, source) else {
        return;
    };
    let withheld = vec![None; document.spans().len()];
    assert_eq!(document.assemble(&withheld), input);

    let setup = Setup {
        source,
        dictionary: dictionary.as_ref(),
        ..support::english_to(target)
    };
    support::translate(input, format, &setup, |part| answer.unwrap_or(part).into());
});
