//! Whether the numbers that the source writes in words arrived.

use crate::checks::numbers::{self, in_words};
use crate::meaning::wording::{Word, Wording};
use crate::{Finding, Verdict};

pub fn lost(source: &Wording, output: &Wording) -> Option<Finding> {
    let value = |word: &Word| source.cues.cardinals.get(word.text.as_str()).copied();
    let runs = (source.words).chunk_by(|a, b| value(a).is_some() && value(b).is_some());
    // "One" is a pronoun too, and a lone "hundred" is seldom exact.
    let mut runs = runs
        .filter(|run| {
            run[0].token.is_word()
                && !source.is_name(&run[0])
                && value(&run[0]).is_some_and(|first| (2..100).contains(&first))
        })
        .peekable();
    runs.peek()?;
    let mut written = numbers::whole_numbers(output.tokens, output.language);
    let is_lost = |run: &&[Word]| {
        let end = (run[run.len() - 1].index + 3).min(source.tokens.len());
        let mut readings = in_words(&source.tokens[run[0].index..end], source.language);
        // "two million" may be "2 Millionen", and "at five" may be 17 o'clock.
        readings.extend(value(&run[0]));
        let is_hour =
            |number: u64| number > 12 && number <= 24 && readings.contains(&(number - 12));
        let exact = written.iter().position(|number| readings.contains(number));
        let is_timed = || {
            source.words[..]
                .windows(2)
                .any(|pair| pair[0].text == "at" && pair[1].index == run[0].index)
        };
        let found = exact.or_else(|| {
            written
                .iter()
                .position(|&number| is_hour(number) && is_timed())
        });
        found.map(|at| written.swap_remove(at)).is_none()
    };
    let (span, name) = source.cite(runs.find(is_lost)?);
    let message = format!("The number {name} is missing from the translation.");
    Some(Finding::new(numbers::LOST, Verdict::Check, message, span))
}
