//! Sentences where a mistake costs too much to rely on any check.

use super::wording::Wording;
use crate::{Finding, Verdict};

pub fn check(source: &Wording) -> Option<Finding> {
    let (words, cues) = (&source.words, source.cues);
    let in_company = || {
        let mut risks = cues.risks.iter();
        risks.find_map(|[risk, company]| {
            let found = risk.found(words).next()?;
            company.found(words).next().map(|_| found)
        })
    };
    let alone = (0..words.len()).find_map(|at| {
        let length = cues.safety.opening(&words[at..])?;
        let is_harmless = cues.not_safety.opening(&words[at..]).is_some();
        (!is_harmless).then(|| &words[at..at + length])
    });
    let (span, name) = source.cite(alone.or_else(in_company)?);
    let message = format!(
        "{name} suggests a dose, an allergy or an emergency. Confirm the translation with a person."
    );
    Some(Finding::new(
        "safety-critical",
        Verdict::Check,
        message,
        span,
    ))
}
