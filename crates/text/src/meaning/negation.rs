//! Whether the translation denies what the source denies, and nothing else.

use std::slice::from_ref;

use super::matching::Matching;
use super::sought::Fate;
use super::wording::{Word, Wording};
use crate::chars::is_digit;
use crate::token::span_of;
use crate::{Finding, Verdict};

const LOST: &str = "negation-lost";
const INVENTED: &str = "negation-invented";
/// How many words and signs may lie between "ne" and "pas".
const REACH: usize = 7;

/// The negations of one side.
pub struct Negations<'a> {
    /// Those that the other side must answer.
    pub sure: Vec<&'a Word<'a>>,
    /// How many of the other side's it can answer.
    pub most: usize,
}

impl<'a> Negations<'a> {
    pub fn new(side: &'a Wording) -> Self {
        let (words, cues) = (&side.words[..], side.cues);
        let idioms: Vec<usize> = (cues.not_negations.found(words).flatten())
            .map(|word| word.index)
            .collect();
        let negating = (0..words.len()).filter(|&at| cues.negations.has(&words[at].text));
        let negating: Vec<usize> = negating.collect();
        let agreeing: Vec<&Word> = cues.concord.found(words).flatten().collect();

        // The French "ne" alone, as in "ne … que", denies nothing.
        let is_complete = |at: usize| {
            let near = &words[at.saturating_sub(REACH)..words.len().min(at + REACH)];
            !cues.expletives.has(&words[at].text) || cues.completers.found(near).next().is_some()
        };
        let counted = negating.iter().filter(|&&at| is_complete(at));
        let most = counted.clone().count().max(agreeing.len());
        let counted = counted.filter(|&&at| !is_tag(words, at) && !is_label(side, at));
        let mut sure: Vec<&Word> = counted.map(|&at| &words[at]).collect();
        if negating.is_empty() {
            sure.extend(agreeing.first());
        }
        sure.retain(|word| !idioms.contains(&word.index));
        Self {
            sure,
            most: most.max(usize::from(!negating.is_empty() && !has_restriction(side))),
        }
    }
}

/// "…, isn't it?"
fn is_tag(words: &[Word], at: usize) -> bool {
    let asks = words[at..].iter().take(3).any(|word| word.text == "?");
    asks && words[..at].last().is_some_and(|comma| comma.text == ",")
}

/// "No. 5"
fn is_label(side: &Wording, at: usize) -> bool {
    let rest = side.words[at + 1..].iter();
    let mut rest = rest.skip_while(|word| word.token.is_symbol(".°"));
    side.language.numbered.has(&side.words[at].text)
        && side.words[at].token.is_capitalised()
        && rest
            .next()
            .is_some_and(|next| next.text.starts_with(is_digit))
}

fn has_restriction(side: &Wording) -> bool {
    side.cues.restrictions.found(&side.words).next().is_some()
}

/// Whether `word` can stand for a negation without being one, as "hardly" and "unfair" can.
pub fn is_half_negation(word: &Word, side: &Wording) -> bool {
    let prefixes = side.cues.negative_prefixes.iter();
    let mut bases = prefixes.filter_map(|prefix| word.text.strip_prefix(prefix));
    side.cues.half_negations.has(&word.text)
        || bases.any(|base| base.len() > 3 && side.language.lexicon.knows(base))
}

/// How many of the source's words the output may have said with a negation.
fn implied_in_source(matching: &Matching) -> usize {
    let implying = matching.stated.iter().filter(|stated| {
        let is_open = stated.fate != Fate::Arrived;
        stated.entry.is_negative || (is_open && is_half_negation(stated.word, matching.source))
    });
    implying.count()
}

/// How many of the output's words may say one of the source's negations.
fn implied_in_output(matching: &Matching) -> usize {
    let implying = matching.written.iter().filter(|written| {
        let entry = matching.dictionary.target(&written.word.stem);
        entry.is_some_and(|entry| entry.is_negative)
            || (!written.is_explained && is_half_negation(written.word, matching.output))
    });
    let negated = matching
        .stated
        .iter()
        .filter(|stated| stated.fate == Fate::Negated);
    implying.count().max(negated.count())
}

/// `stated` and `written` are the negations of the source and of the output.
pub fn check(matching: &Matching, stated: &Negations, written: &Negations) -> Option<Finding> {
    let source = matching.source;
    let lost = stated.sure.len().saturating_sub(written.most);
    if lost > 0 && lost > implied_in_output(matching) {
        let (span, name) = source.cite(from_ref(stated.sure.last()?));
        let message = match written.most {
            0 => format!("{name} is missing from the translation, which may say the opposite."),
            _ => format!("The translation has lost {name} or another negation."),
        };
        return Some(Finding::new(LOST, Verdict::Check, message, span));
    }
    // "not A or B" may become "not A and not B".
    let repeats = source.cues.repeaters.found(&source.words).count();
    let invented = (written.sure.len()).saturating_sub(stated.most + stated.most.min(1) * repeats);
    (invented > 0 && invented > implied_in_source(matching)).then(|| {
        let message =
            "The translation has a negation that the text lacks, so it may say the opposite.";
        Finding::new(INVENTED, Verdict::Check, message, span_of(source.tokens))
    })
}
