//! A sentence of text or of an attribute, analysed once for all attempts to translate it.

use std::ops::Range;

use crate::casing::{self, Capitals};
use crate::chars::Chars;
use crate::checks::{foreign, gibberish, unreadable, untranslated};
use crate::finding::quoted;
use crate::flat::Excerpt;
use crate::html::Escaper;
use crate::language::Language;
use crate::markup::{self, Wrapper};
use crate::protect::{self, terms, unwritable};
use crate::reading::Reading;
use crate::token::Token;
use crate::{Finding, Setup, Verdict, meaning, parts, rewrite};

#[derive(Debug)]
pub struct Segment {
    /// Bytes in the input.
    pub span: Range<usize>,
    pub tokens: Vec<Token>,
    /// The tokens that the model reads.
    pub parts: Vec<Range<usize>>,
    pub wrappers: Vec<Wrapper>,
    pub is_tangled: bool,
    /// For a sentence in capitals, the few words that were not.
    pub small_words: Option<Vec<String>>,
    /// Whether there is nothing to translate, and no fixed translation either.
    pub is_copied: bool,
    /// Whether it is a sentence that was typed without its capital or its stop.
    pub is_unfinished: bool,
    /// Whether the next sentence follows without a space, which its translation may need.
    pub touches_next: bool,
    pub escaper: Escaper,
    pub findings: Vec<Finding>,
}

/// An ICU message's branches are kept with it, words and all.
fn kept_message(token: &Token) -> Option<Finding> {
    let (_, rest) = token.text.strip_prefix('{')?.split_once(',')?;
    let (kind, branches) = rest.split_once(',')?;
    let message = format!(
        "The words inside {} are left as they are.",
        quoted(&token.text)
    );
    (["plural", "select", "selectordinal"].contains(&kind.trim()) && branches.contains('{')).then(
        || {
            Finding::new(
                untranslated::CODE,
                Verdict::Check,
                message,
                token.span.clone(),
            )
        },
    )
}

/// Why `tokens` are not in `language`. An unknown language may look like gibberish, and a known one is not.
fn refusal(tokens: &[Token], language: &Language) -> Option<Finding> {
    match foreign::check(tokens, language) {
        Some((named, true)) => Some(named),
        unnamed => gibberish::check(tokens, language).or(unnamed.map(|(finding, _)| finding)),
    }
}

impl Segment {
    pub fn new(excerpt: Excerpt, escaper: Escaper, setup: &Setup) -> Self {
        let language = Language::of(setup.source);
        let Reading {
            mut tokens,
            mut pairs,
            is_tangled,
        } = Reading::new(excerpt, language);
        let mut findings: Vec<_> = tokens.iter().filter_map(kept_message).collect();
        protect::by_context(&mut tokens, language);
        let has_translated_terms = terms::apply(&mut tokens, setup.terms);

        if !language.is_latin() {
            rewrite::digits::respell(&mut tokens);
        }
        let as_written = tokens.clone();
        unwritable::protect(&mut tokens, setup);
        let unreadable = unreadable::check(&as_written, &tokens, setup.languages());

        let mut small_words = None;
        match casing::normalise(&mut tokens, setup) {
            Capitals::Throughout => {
                let small = as_written
                    .iter()
                    .filter(|token| token.is_word() && token.text.has_small());
                small_words = Some(small.map(|token| token.text.clone()).collect());
            }
            Capitals::At(_) if Language::of(setup.target).is_caseless() => {}
            Capitals::At(runs) => pairs.extend(markup::stress(runs, &pairs)),
        }
        let mut screened = as_written;
        if small_words.is_some() {
            let usual = |word: &str| {
                language
                    .lexicon
                    .usual(word)
                    .map_or_else(|| word.to_lowercase(), str::to_owned)
            };
            screened
                .iter_mut()
                .for_each(|token| token.text = usual(&token.text));
        }
        findings.extend(refusal(&screened, language).or(unreadable));

        let is_mended = rewrite::typing::mend(&mut tokens, language);
        if findings
            .iter()
            .all(|finding| finding.verdict < Verdict::Poor)
        {
            findings.extend(meaning::screen(&tokens, setup));
        }
        let is_rewritten = rewrite::quantities(&mut tokens, language, &mut findings);

        let parts = parts::find(&tokens, setup);
        Self {
            span: excerpt.origin(0..excerpt.text.len()),
            is_copied: parts.is_empty() && !has_translated_terms && !is_rewritten,
            is_unfinished: is_mended || rewrite::typing::is_unfinished(&tokens, language),
            wrappers: markup::wrappers(pairs, &tokens),
            tokens,
            parts,
            is_tangled,
            small_words,
            touches_next: false,
            escaper,
            findings,
        }
    }
}
