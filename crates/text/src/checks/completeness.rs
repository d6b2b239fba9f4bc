//! Whether the model stopped early, having taken a full stop for the end.

use std::ops::Range;

use super::length::TOO_SHORT;
use crate::language::Language;
use crate::protect::ordinals;
use crate::token::{Token, span_of};
use crate::{Finding, Verdict, parts};

const CUT_SHORT: &str = "cut-short";

/// The sentence ends inside `output` that cannot be those of an abbreviation or an ordinal.
fn sure_ends(output: &[Token], target: &Language) -> usize {
    let last_word = output.iter().rposition(Token::is_content).unwrap_or(0);
    let is_end = |near: &&[Token]| {
        let is_whole_word =
            near[0].is_lettered() && (near[0].text.len() > 3 || target.function.has(&near[0].text));
        let is_stop = |token: &Token| token.is_symbol(".!?");
        is_stop(&near[1]) && !is_stop(&near[0]) && (is_whole_word || !near[1].is_symbol("."))
    };
    output[..last_word].windows(2).filter(is_end).count()
}

/// A line may hold several sentences, and a model often translates only the first.
pub fn lost_sentence(
    source: &[Token],
    output: &[Token],
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    let message = "The translation has fewer sentences than the text.";
    (sure_ends(output, to) < parts::sentence_starts(source, from).len())
        .then(|| Finding::new(TOO_SHORT, Verdict::Poor, message, span_of(source)))
}

/// German writes "5th" as "5.", and the model stops there, before the verb.
pub fn cut_at_ordinal(source: &[Token], output: &[Token], target: &Language) -> Option<Finding> {
    let [.., before, _, number, stop] = output else {
        return None;
    };
    if !number.is_word() || !stop.is_symbol(".") || !target.has_dotted_ordinals() {
        return None;
    }
    let follows_article = target.before_ordinals.has(&before.text);
    let ordinal = source.iter().rfind(|token| {
        ordinals::digits(token) == Some(&number.text)
            && (follows_article || token.text != number.text)
    })?;
    let message = "The translation stops at a number, and its last words may be missing.";
    Some(Finding::new(
        CUT_SHORT,
        Verdict::Check,
        message,
        ordinal.span.clone(),
    ))
}

/// The input bytes of the ordinals at which `findings` say the model stopped.
pub fn ordinals(findings: &[Finding]) -> Vec<Range<usize>> {
    let cuts = findings.iter().filter(|finding| finding.code == CUT_SHORT);
    cuts.filter_map(|finding| finding.span.clone()).collect()
}
