//! Checks for mistakes that a translator makes with confidence. docs/mistakes.md explains them.

pub mod arrivals;
pub mod cues;
mod dates;
pub mod dictionary;
pub mod likeness;
mod matching;
pub mod negation;
mod patterns;
mod quantities;
mod safety;
mod sought;
mod typos;
pub mod wording;
mod words;

use crate::token::{Token, span_of};
use crate::{Finding, Setup};
use matching::Matching;
use negation::Negations;
use wording::Wording;

/// What can be said of a sentence before it is translated.
pub fn screen(tokens: &[Token], setup: &Setup) -> Vec<Finding> {
    let source = Wording::new(tokens, setup.languages()[0]);
    let typos = setup.dictionary.map(|known| typos::check(&source, known));
    let mut findings = typos.unwrap_or_default();
    findings.extend(dates::ambiguous(&source, setup.languages()[1]));
    findings.extend(safety::check(&source));
    findings
}

/// Adds to `findings` where `output` may not mean what `source` does.
pub fn compare(source: &[Token], output: &[Token], setup: &Setup, findings: &mut Vec<Finding>) {
    let [from, to] = setup.languages();
    let (source, output) = (Wording::new(source, from), Wording::new(output, to));
    for finding in quantities::check(&source, &output) {
        // A changed number has been reported, and its unit adds nothing.
        let is_reported =
            |earlier: &Finding| finding.covers(earlier) && earlier.verdict >= finding.verdict;
        if !findings.iter().any(is_reported) {
            findings.push(finding);
        }
    }
    findings.extend(dates::changed(&source, &output));
    // The words of risk are listed in few languages, but the target may be one of them.
    if source.cues.safety.is_empty() {
        let span = Some(span_of(source.tokens));
        findings.extend(safety::check(&output).map(|finding| Finding { span, ..finding }));
    }
    let Some(dictionary) = setup.dictionary else {
        return;
    };
    let matching = Matching::new(&source, &output, dictionary);
    let (stated, written) = (Negations::new(&source), Negations::new(&output));
    findings.extend(negation::check(&matching, &stated, &written));
    for finding in words::check(&matching, &stated, &written) {
        if !findings.iter().any(|earlier| earlier.covers(&finding)) {
            findings.push(finding);
        }
    }
}
