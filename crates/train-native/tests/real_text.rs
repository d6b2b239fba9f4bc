//! Runs the cases in `tests/cases` through the command line. docs/text.md explains their keys.

#[expect(dead_code, reason = "shared with the other tests of the command line")]
#[path = "cli/support.rs"]
mod support;
#[path = "../../core/tests/support/tiny.rs"]
mod tiny;

use std::cell::LazyCell;
use std::fs;
use std::path::Path;

use fancy_regex::Regex;
use serde::Deserialize;
use serde_json::Value;

use support::{MODEL, qhat, run};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    kind: String,
    input: String,
    #[serde(default)]
    html: bool,
    sentences: Option<usize>,
    #[serde(default)]
    keep: Vec<String>,
    #[serde(default)]
    says: Vec<String>,
    right_or_flagged: Option<String>,
    good: Option<bool>,
    unchanged: Option<bool>,
    withheld: Option<bool>,
}

#[derive(Debug, Deserialize)]
struct Translation {
    text: String,
    verdict: String,
    sentences: Vec<Value>,
}

fn translate(input: &str, to: &str, flags: &[&str]) -> Translation {
    let mut command = qhat(&["translate", "--json", "--model", &MODEL, "--to", to]);
    serde_json::from_value(run(command.args(flags), input).json()).unwrap()
}

fn matches(text: &str, pattern: &str) -> bool {
    Regex::new(&format!("(?i){pattern}"))
        .unwrap()
        .is_match(text)
        .unwrap()
}

impl Case {
    /// What does not hold, if anything.
    fn failure(&self, to: &str) -> Option<String> {
        let format: &[&str] = if self.html { &["--html"] } else { &[] };
        let gated = LazyCell::new(|| translate(&self.input, to, format));
        let warned =
            LazyCell::new(|| translate(&self.input, to, &[format, &["--gate", "warn"]].concat()));
        let is_right_or_flagged =
            |pattern: &String| matches(&gated.text, pattern) || gated.verdict != "good";
        let is_withheld = |all| {
            gated
                .sentences
                .iter()
                .all(|sentence| (sentence["status"] == "withheld") == all)
        };
        let checks = [
            (
                "sentences",
                self.sentences
                    .is_none_or(|count| warned.sentences.len() == count),
            ),
            (
                "keep",
                self.keep.iter().all(|kept| warned.text.contains(kept)),
            ),
            (
                "says",
                self.says
                    .iter()
                    .all(|pattern| matches(&warned.text, pattern)),
            ),
            (
                "right_or_flagged",
                self.right_or_flagged
                    .as_ref()
                    .is_none_or(is_right_or_flagged),
            ),
            (
                "good",
                self.good
                    .is_none_or(|good| (gated.verdict == "good") == good),
            ),
            (
                "unchanged",
                self.unchanged
                    .is_none_or(|unchanged| (gated.text == self.input) == unchanged),
            ),
            ("withheld", self.withheld.is_none_or(is_withheld)),
        ];
        let (key, _) = checks.iter().find(|(_, holds)| !holds)?;
        Some(format!(
            "{}, {key}: {:?} gave {:?} ({})",
            self.kind, self.input, warned.text, gated.verdict
        ))
    }
}

fn assert_cases_hold(folder: &str, to: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../tests/cases")
        .join(folder);
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let lines: String = files
        .filter(|path| path.is_file())
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let cases: Vec<Case> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let failures: Vec<_> = cases.iter().filter_map(|case| case.failure(to)).collect();
    assert!(
        !cases.is_empty() && failures.is_empty(),
        "\n{}",
        failures.join("\n")
    );
}

#[test]
fn every_case_holds_in_german() {
    assert_cases_hold("", "de");
}

#[test]
fn every_case_holds_in_french() {
    assert_cases_hold("fr", "fr");
}

#[test]
fn every_case_holds_in_romanian() {
    assert_cases_hold("ro", "ro");
}

#[test]
fn a_bom_crlf_and_decomposed_accents_translate_like_clean_text() {
    let clean = translate(
        "The café is open.\nZoë likes it.\n",
        "de",
        &["--gate", "warn"],
    )
    .text;
    let dirty = translate(
        "\u{FEFF}The cafe\u{301} is open.\r\nZoe\u{308} likes it.\r\n",
        "de",
        &["--gate", "warn"],
    )
    .text;
    assert_eq!(
        dirty.trim_start_matches('\u{FEFF}'),
        clean.replace('\n', "\r\n")
    );
    assert!(clean.contains("Café") && clean.contains("Zoë"), "{clean}");
}

#[test]
fn offsets_count_utf16_units() {
    let input = "🎉 We won. The cafe\u{301} is open.";
    let sentences = translate(input, "de", &[]).sentences;
    let spans: Vec<_> = sentences
        .iter()
        .map(|sentence| [&sentence["start"], &sentence["end"]])
        .collect();
    assert_eq!(spans, [[0, 10], [11, 29]]);
}
