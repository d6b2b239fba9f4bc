//! How a segment is put to the model, and what to change after a fault.

use std::ops::Range;

use crate::checks::{completeness, length, numbers, order, repetition, untranslated};
use crate::language::Language;
use crate::protect::ordinals;
use crate::protect::stand_ins::{self, Masked};
use crate::rewrite::typing::closing_mark;
use crate::segment::Segment;
use crate::token::{Kind, Token, span_of};
use crate::{Finding, Setup, Verdict, casing, parts};

const MAX_RETRIES: usize = 3;
/// Faults of a model that was given more than it could hold, or less than a sentence.
const OVERLOADED: [&str; 6] = [
    length::TOO_LONG,
    length::TOO_SHORT,
    length::LENGTH_CAP,
    untranslated::CODE,
    repetition::CODE,
    numbers::LOST,
];

#[derive(Clone, Debug)]
pub struct Plan {
    /// The segment's tokens that the model reads.
    pub parts: Vec<Range<usize>>,
    /// Whether each part is given a capital and a full stop, as a model expects of a sentence.
    pub rounds_off: bool,
    /// Which style of stand-in is used.
    style: usize,
    /// The input bytes of numbers that go around the model.
    guarded: Vec<Range<usize>>,
    /// Those of ordinals at which the model stopped.
    ordinals: Vec<Range<usize>>,
    retries: usize,
}

impl Plan {
    pub fn first(segment: &Segment) -> Self {
        Self {
            parts: segment.parts.clone(),
            rounds_off: segment.parts.len() > 1 || segment.is_unfinished,
            style: 0,
            guarded: Vec::new(),
            ordinals: Vec::new(),
            retries: 0,
        }
    }

    pub fn questions(&self, segment: &Segment, setup: &Setup) -> Vec<Masked> {
        let languages = setup.languages();
        let question = |part: &Range<usize>| {
            let mut tokens = segment.tokens[part.clone()].to_vec();
            if self.rounds_off {
                casing::open_sentence(&mut tokens);
                let end = span_of(&tokens).end;
                let is_open = tokens.last().is_some_and(Token::is_content)
                    && (tokens.len() > 1 || self.retries > 0);
                let mark = match segment.parts.len() {
                    1 if part.end == segment.tokens.len() => closing_mark(&tokens, languages[0]),
                    _ => ".",
                };
                let mark = languages[0].stop.unwrap_or(mark);
                tokens.extend(is_open.then(|| Token::written(Kind::Symbol, mark).at(end)));
            }
            for token in tokens
                .iter_mut()
                .filter(|token| self.guarded.contains(&token.span))
            {
                numbers::guard(token, languages);
            }
            ordinals::guard(&mut tokens, &self.ordinals);
            Masked::new(tokens, self.style, setup)
        };
        self.parts.iter().map(question).collect()
    }

    /// The plan with a remedy for each of `findings` that has one, while another try is worth it.
    pub fn amended(&self, segment: &Segment, findings: &[Finding], setup: &Setup) -> Option<Self> {
        if self.retries == MAX_RETRIES
            || segment
                .findings
                .iter()
                .any(|finding| finding.verdict == Verdict::Poor)
        {
            return None;
        }
        // A stand-in that is lost in two styles went with its clause.
        let is_overloaded = |finding: &&Finding| {
            OVERLOADED.contains(&finding.code)
                || (finding.code == stand_ins::LOST && self.style > 0)
        };
        let faulty: Vec<_> = findings
            .iter()
            .filter(is_overloaded)
            .filter_map(|finding| finding.span.as_ref())
            .collect();
        let divided = |part: &Range<usize>| {
            let span = span_of(&segment.tokens[part.clone()]);
            match faulty
                .iter()
                .any(|fault| fault.start < span.end && span.start < fault.end)
            {
                true => parts::smaller(&segment.tokens, part.clone(), Language::of(setup.source)),
                false => vec![part.clone()],
            }
        };
        let cuts = completeness::ordinals(findings);
        Some(Self {
            parts: self.parts.iter().flat_map(divided).collect(),
            rounds_off: self.rounds_off || !faulty.is_empty() || !cuts.is_empty(),
            style: self.style
                + usize::from(
                    findings
                        .iter()
                        .any(|finding| [stand_ins::LOST, order::CODE].contains(&finding.code)),
                ),
            guarded: self
                .guarded
                .iter()
                .cloned()
                .chain(numbers::miscopied(findings))
                .collect(),
            ordinals: [self.ordinals.clone(), cuts].concat(),
            retries: self.retries + 1,
        })
    }
}
