//! Short labels that take the place of kept text while the model works.

use std::ops::Range;

use super::labels::{COUNT, STYLES, Style, is_count};
use super::ordinals;
use super::unwritable::for_model;
use crate::chars::next_digits;
use crate::finding::quoted;
use crate::language::Language;
use crate::script::is_clinging;
use crate::token::{Kind, Token, lex_output, span_of, text_of};
use crate::{Finding, Setup, UNKNOWN, Verdict};

pub const LOST: &str = "span-lost";

#[derive(Clone, Debug)]
struct StandIn {
    label: String,
    tokens: Range<usize>,
}

/// Tokens as the model reads them.
#[derive(Clone, Debug)]
pub struct Masked {
    pub tokens: Vec<Token>,
    pub text: String,
    style: Style,
    stand_ins: Vec<StandIn>,
    /// The bytes of `text` for each token that is read and each stand-in, with their tokens.
    shown: Vec<(Range<usize>, Range<usize>)>,
}

/// The kept tokens from `start` on, with the spaces between them.
fn kept_run(tokens: &[Token], start: usize) -> Range<usize> {
    let near = tokens[start..]
        .iter()
        .take_while(|token| token.kept || token.is_space())
        .count();
    start
        ..start
            + tokens[start..start + near]
                .iter()
                .rposition(|token| token.kept)
                .map_or(0, |last| last + 1)
}

/// In capitals, what the model reads apart from stand-ins.
fn own_text(tokens: &[Token]) -> String {
    tokens
        .iter()
        .filter(|token| !token.kept)
        .map(|token| token.text.to_ascii_uppercase())
        .collect()
}

/// Whether a word stands right before, and right after, the kept `run`.
fn touches(tokens: &[Token], run: &Range<usize>) -> [bool; 2] {
    let is_joined = |word: &Token| word.is_word() && !word.text.starts_with(is_clinging);
    [run.start.wrapping_sub(1), run.end].map(|at| tokens.get(at).is_some_and(is_joined))
}

impl Masked {
    /// `attempt` chooses the style of the labels, and counts from 0, the best.
    pub fn new(tokens: Vec<Token>, attempt: usize, setup: &Setup) -> Self {
        let style = if tokens.iter().any(|token| token.kept) {
            Style::nth(attempt, setup.vocabulary)
        } else {
            STYLES[0]
        };
        let (own_text, language) = (own_text(&tokens), Language::of(setup.source));
        let mut labels = [style, COUNT].map(|style| style.labels(&own_text));
        let mut masked = Self {
            tokens,
            text: String::new(),
            style,
            stand_ins: Vec::new(),
            shown: Vec::new(),
        };
        let mut index = 0;
        while let Some(token) = masked.tokens.get(index) {
            if !token.kept {
                let text = for_model(token).to_owned();
                masked.show(&text, index..index + 1);
                index += 1;
                continue;
            }
            let run = kept_run(&masked.tokens, index);
            let is_ordinal = ordinals::is_guarded(&masked.tokens[run.clone()]);
            let ending = if is_ordinal {
                language.ordinal_ending
            } else {
                ""
            };
            let counts = attempt == 0
                && !is_ordinal
                && !style.is_number()
                && is_count(&masked.tokens, &run, language);
            let label = labels[usize::from(counts)].next().unwrap_or_default();
            let [before, after] =
                touches(&masked.tokens, &run).map(|touches| if touches { " " } else { "" });
            masked.text += before;
            masked.show(&format!("{label}{ending}"), run.clone());
            masked.text += after;
            index = run.end;
            masked.stand_ins.push(StandIn { label, tokens: run });
        }
        masked
    }

    fn show(&mut self, text: &str, tokens: Range<usize>) {
        let start = self.text.len();
        self.text += text;
        self.shown.push((start..self.text.len(), tokens));
    }

    /// All but the spaces of `text`: each piece's bytes there, first token, and bytes in the input.
    pub fn pieces(&self) -> impl Iterator<Item = (Range<usize>, usize, Range<usize>)> {
        self.shown.iter().cloned().filter_map(|(bytes, run)| {
            let (index, tokens) = (run.start, &self.tokens[run]);
            (!tokens[0].is_space()).then(|| (bytes, index, span_of(tokens)))
        })
    }

    /// The first label in `capitals` from byte `from`, with its stand-in unless it is made up.
    fn next_label(&self, capitals: &str, from: usize) -> Option<(Range<usize>, Option<&StandIn>)> {
        let mut at = from;
        while !self.stand_ins.is_empty() {
            let digits = next_digits(capitals, at, |_| false)?;
            at = digits.end;
            let styled = self
                .style
                .around(capitals, &digits)
                .filter(|label| label.start >= from);
            let label = styled.clone().unwrap_or(digits);
            let stand_in = self
                .stand_ins
                .iter()
                .find(|stand_in| stand_in.label == capitals[label.clone()]);
            let is_made_up = || {
                styled.is_some()
                    && !self.style.is_number()
                    && !own_text(&self.tokens).contains(&capitals[label.clone()])
            };
            if stand_in.is_some() || is_made_up() {
                return Some((label, stand_in));
            }
        }
        None
    }

    fn finding(&self, stand_in: &StandIn, fault: &str) -> Finding {
        let kept = &self.tokens[stand_in.tokens.clone()];
        let name = if kept.iter().any(|token| token.kind == Kind::Element) {
            "an element".to_owned()
        } else {
            quoted(&text_of(kept))
        };
        Finding::new(
            LOST,
            Verdict::Check,
            format!("The translator {fault} {name}, so it may stand in the wrong place."),
            span_of(kept),
        )
    }

    /// The tokens of `output` with each kept text in it exactly once.
    pub fn restore(&self, output: &str, findings: &mut Vec<Finding>) -> Vec<Token> {
        let capitals = output.to_ascii_uppercase();
        let mut missing: Vec<&StandIn> = self.stand_ins.iter().collect();
        let mut tokens = Vec::new();
        let mut copied = 0;
        while let Some((label, stand_in)) = self.next_label(&capitals, copied) {
            let before = &output[copied..label.start];
            copied = label.end;
            let Some(stand_in) = missing
                .extract_if(.., |stand_in| stand_in.label == capitals[label.clone()])
                .next()
            else {
                tokens.extend(lex_output(before.trim_end()));
                findings.push(self.finding(stand_in.unwrap_or(&self.stand_ins[0]), "repeated"));
                continue;
            };
            let [touches_before, touches_after] = touches(&self.tokens, &stand_in.tokens);
            tokens.extend(lex_output(if touches_before {
                before.trim_end()
            } else {
                before
            }));
            tokens.extend_from_slice(&self.tokens[stand_in.tokens.clone()]);
            if ordinals::is_guarded(&self.tokens[stand_in.tokens.clone()]) {
                copied += ordinals::ending_length(&output[copied..]);
            }
            copied += usize::from(touches_after && output[copied..].starts_with(' '));
        }
        tokens.extend(lex_output(&output[copied..]));
        for stand_in in missing {
            self.put_back(stand_in, &mut tokens);
            findings.push(self.finding(stand_in, "lost"));
        }
        tokens
    }

    /// Puts lost text where the model wrote an unknown word, or else about where the source has it.
    fn put_back(&self, stand_in: &StandIn, output: &mut Vec<Token>) {
        let kept = self.tokens[stand_in.tokens.clone()].iter().cloned();
        if let Some(at) = output
            .iter()
            .position(|token| !token.kept && token.text.starts_with(UNKNOWN))
        {
            output.splice(at..=at, kept);
            return;
        }
        let content = |tokens: &[Token]| tokens.iter().filter(|token| token.is_word()).count();
        let words_before = (content(&self.tokens[..stand_in.tokens.start]) * content(output))
            .div_ceil(content(&self.tokens).max(1));
        let word_ends = output
            .iter()
            .enumerate()
            .filter(|(_, token)| token.is_word())
            .map(|(at, _)| at + 1);
        match word_ends.take(words_before).last() {
            Some(at) => drop(output.splice(at..at, [Token::space()].into_iter().chain(kept))),
            None => drop(output.splice(0..0, kept.chain([Token::space()]))),
        }
    }
}
