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
    // A full list of words tells them from abbreviations.
    if target.lexicon.is_thorough() {
        return parts::sentence_starts(output, target).len();
    }
    let last_word = output.iter().rposition(Token::is_content).unwrap_or(0);
    let is_end = |near: &&[Token]| {
        let is_whole_word =
            near[0].is_lettered() && (near[0].text.len() > 3 || target.function.has(&near[0].text));
        let is_stop = |token: &Token| token.is_stop() && token.text != "…";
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
    // Chinese joins sentences with commas, and Thai has no stops.
    (!to.is_unspaced() && sure_ends(output, to) < parts::sentence_starts(source, from).len())
        .then(|| Finding::new(TOO_SHORT, Verdict::Poor, message, span_of(source)))
}

/// The ordinal of `source` that the model wrote as its last word, with a full stop.
fn last_ordinal<'a>(source: &'a [Token], output: &[Token], target: &Language) -> Option<&'a Token> {
    let [.., before, _, number, stop] = output else {
        return None;
    };
    let follows_article = target.before_ordinals.has(&before.text);
    let ordinal = source.iter().rfind(|token| {
        ordinals::digits(token) == Some(&number.text)
            && (follows_article || token.text != number.text)
    });
    ordinal.filter(|_| number.is_word() && stop.is_symbol("."))
}

fn content_words(tokens: &[Token], language: &Language) -> usize {
    let is_content = |token: &&Token| token.is_lettered() && !language.function.has(&token.text);
    tokens.iter().filter(is_content).count()
}

/// German writes "5th" as "5.", and the model stops there, before the verb. After a stand-in
/// it seldom does, so then only a lack of words is suspect.
pub fn cut_at_ordinal(
    source: &[Token],
    output: &[Token],
    [from, to]: [&Language; 2],
) -> Option<Finding> {
    let ordinal = match output.last().filter(|_| !to.before_ordinals.is_empty())? {
        last if last.kept && ordinals::is_guarded(output) => {
            (content_words(output, to) < content_words(source, from)).then_some(last)?
        }
        _ => last_ordinal(source, output, to)?,
    };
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
