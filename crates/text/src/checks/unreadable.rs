//! Words that the translator's vocabulary lacks, and that therefore go around the model.

use crate::checks::untranslated;
use crate::finding::quoted;
use crate::language::Language;
use crate::token::{Token, span_of};
use crate::{Finding, UNKNOWN, Verdict};

/// Fewer may be a name or a label, which is rightly copied.
const FEWEST_WORDS: usize = 3;

/// Takes the tokens as they were `written`, and after the unwritable ones were `protected`.
pub fn check(
    written: &[Token],
    protected: &[Token],
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    let is_word = |token: &Token| token.is_lettered() || token.text.starts_with(UNKNOWN);
    let words = written
        .iter()
        .zip(protected)
        .filter(|(word, _)| is_word(word));
    let (lost, read): (Vec<_>, Vec<_>) = words.partition(|(_, word)| word.kept);
    let mut lost = lost.into_iter().map(|(word, _)| word);
    let no_names = lost.clone().filter(|word| !word.is_capitalised()).count();
    if no_names >= FEWEST_WORDS && no_names > 2 * read.len() {
        let message = "The translator cannot read most of these characters.";
        return Some(Finding::new(
            "unknown-characters",
            Verdict::Poor,
            message,
            span_of(written),
        ));
    }
    // English borrows such words, but in another language they are its own.
    let is_own = |word: &&Token| {
        let is_name = word.is_capitalised() && to.has_script_of(&word.text);
        !from.lexicon.is_thorough() && from.has_script_of(&word.text) && !is_name
    };
    lost.find(is_own).map(|word| {
        let message = format!(
            "The translator cannot read {}, so it is left as it is.",
            quoted(&word.text)
        );
        Finding::new(
            untranslated::CODE,
            Verdict::Check,
            message,
            word.span.clone(),
        )
    })
}
