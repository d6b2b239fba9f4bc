//! From what the model wrote for one part to checked tokens.

mod letters;
pub mod seams;
pub mod typography;

use crate::language::Language;
use crate::protect::stand_ins::Masked;
use crate::token::{Token, lex_output, span_of, text_of};
use crate::{Finding, Output, Setup, UNKNOWN, Verdict, checks, meaning, rewrite};

/// The tokens of `output`, with letters and kept text restored.
pub fn tokens(
    part: &Masked,
    output: &Output,
    setup: &Setup,
    findings: &mut Vec<Finding>,
) -> Vec<Token> {
    let target = Language::of(setup.target);
    let (mut text, mut is_sure) =
        letters::restore(output.text.trim(), &part.text, target, setup.vocabulary);
    if !target.is_latin() {
        let mut written = lex_output(&text);
        rewrite::digits::respell(&mut written);
        text = text_of(&written);
    }
    let mut tokens = part.restore(&text, findings);
    let is_unknown = |token: &Token| !token.kept && token.text.starts_with(UNKNOWN);
    if tokens.iter().any(is_unknown) {
        is_sure = false;
        tokens.retain(|token| !is_unknown(token));
    }
    if !is_sure {
        let message = "The translator could not write a letter, so a word may be misspelled.";
        findings.push(Finding::new(
            "unsure-letter",
            Verdict::Check,
            message,
            span_of(&part.tokens),
        ));
    }
    typography::restore(&part.tokens, &mut tokens, target);
    tokens
}

/// As [`tokens`], after the checks.
pub fn checked(
    part: &Masked,
    output: &Output,
    setup: &Setup,
    findings: &mut Vec<Finding>,
) -> Vec<Token> {
    let languages = setup.languages();
    let mut tokens = tokens(part, output, setup, findings);
    findings.extend(checks::repetition::check(
        &part.tokens,
        &mut tokens,
        output.ending,
    ));
    findings.extend(checks::numbers::check(&part.tokens, &mut tokens, languages));
    findings.extend(checks::length::check(
        &part.tokens,
        &tokens,
        output.ending,
        languages,
    ));
    findings.extend(checks::completeness::cut_at_ordinal(
        &part.tokens,
        &tokens,
        languages,
    ));
    findings.extend(checks::order::check(&tokens));
    findings.extend(checks::untranslated::check(
        &part.tokens,
        &tokens,
        languages,
    ));
    meaning::compare(&part.tokens, &tokens, setup, findings);
    // With nothing written, the source is better than a gap.
    if tokens.iter().any(Token::is_word) {
        tokens
    } else {
        part.tokens.clone()
    }
}
