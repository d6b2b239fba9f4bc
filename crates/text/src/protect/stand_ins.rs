//! Short labels that take the place of kept text while the model works.

use std::ops::Range;

use super::unwritable::for_model;
use crate::finding::quoted;
use crate::token::{Kind, Token, lex_output, span_of, text_of};
use crate::{Finding, UNKNOWN, Verdict, Vocabulary};

/// A way to write labels: a prefix, the first number, and a suffix.
#[derive(Clone, Copy, Debug)]
pub struct Style(&'static str, usize, &'static str);

/// Best first. Where a model loses one style, it often keeps another.
const STYLES: [Style; 4] = [
    Style("X", 1, ""),
    Style("ZX", 1, ""),
    Style("", 7341, ""),
    Style("[", 1, "]"),
];

pub const LOST: &str = "span-lost";

impl Style {
    /// The style for the attempt with this number, among those that `vocabulary` can write.
    pub fn for_attempt(attempt: usize, vocabulary: &dyn Vocabulary) -> Option<Self> {
        let mut usable = STYLES
            .into_iter()
            .filter(|style| vocabulary.round_trips(&style.label(style.1)));
        usable.nth(attempt).or((attempt == 0).then_some(STYLES[0]))
    }

    fn label(self, number: usize) -> String {
        format!("{}{number}{}", self.0, self.2)
    }

    /// The first label in `text`, which is in capitals, with its number.
    fn find(self, text: &str, from: usize) -> Option<(Range<usize>, usize)> {
        let mut at = from;
        loop {
            let start = at + text[at..].find(|c: char| c.is_ascii_digit())?;
            at = text.len()
                - text[start..]
                    .trim_start_matches(|c: char| c.is_ascii_digit())
                    .len();
            if let (true, true, Ok(number)) = (
                text[from..start].ends_with(self.0),
                text[at..].starts_with(self.2),
                text[start..at].parse(),
            ) {
                return Some((start - self.0.len()..at + self.2.len(), number));
            }
        }
    }
}

#[derive(Clone, Debug)]
struct StandIn {
    number: usize,
    tokens: Range<usize>,
}

/// Tokens as the model reads them.
#[derive(Clone, Debug)]
pub struct Masked {
    pub tokens: Vec<Token>,
    pub text: String,
    style: Style,
    stand_ins: Vec<StandIn>,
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

impl Masked {
    /// `style` is only asked for when something is kept.
    pub fn new(tokens: Vec<Token>, style: impl FnOnce() -> Option<Style>) -> Self {
        let style = tokens
            .iter()
            .any(|token| token.kept)
            .then(style)
            .flatten()
            .unwrap_or(STYLES[0]);
        let mut masked = Self {
            tokens,
            text: String::new(),
            style,
            stand_ins: Vec::new(),
        };
        let own_text = masked.own_text();
        let mut numbers = (style.1..).filter(|&number| !own_text.contains(&style.label(number)));
        let mut index = 0;
        while let Some(token) = masked.tokens.get(index) {
            if !token.kept {
                masked.text += for_model(token);
                index += 1;
                continue;
            }
            let stand_in = StandIn {
                number: numbers.next().unwrap_or_default(),
                tokens: kept_run(&masked.tokens, index),
            };
            let [before, after] = masked
                .touches(&stand_in)
                .map(|touches| if touches { " " } else { "" });
            masked.text += &format!("{before}{}{after}", style.label(stand_in.number));
            index = stand_in.tokens.end;
            masked.stand_ins.push(stand_in);
        }
        masked
    }

    /// In capitals, what the model reads apart from stand-ins.
    fn own_text(&self) -> String {
        self.tokens
            .iter()
            .filter(|token| !token.kept)
            .map(|token| token.text.to_ascii_uppercase())
            .collect()
    }

    /// Whether a word stands right before, and right after, the kept text.
    fn touches(&self, stand_in: &StandIn) -> [bool; 2] {
        let neighbours = [stand_in.tokens.start.wrapping_sub(1), stand_in.tokens.end];
        neighbours.map(|at| self.tokens.get(at).is_some_and(Token::is_word))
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
        let (capitals, own_text) = (output.to_ascii_uppercase(), self.own_text());
        let mut missing: Vec<&StandIn> = self.stand_ins.iter().collect();
        let mut tokens = Vec::new();
        let (mut copied, mut at) = (0, 0);
        while let Some((label, number)) = self
            .style
            .find(&capitals, at)
            .filter(|_| !self.stand_ins.is_empty())
        {
            at = label.end;
            let stand_in = self
                .stand_ins
                .iter()
                .find(|stand_in| stand_in.number == number);
            if stand_in.is_none()
                && (self.style.0.is_empty() || own_text.contains(&capitals[label.clone()]))
            {
                continue;
            }
            let before = &output[copied..label.start];
            copied = label.end;
            let Some(stand_in) = missing
                .extract_if(.., |stand_in| stand_in.number == number)
                .next()
            else {
                tokens.extend(lex_output(before.trim_end()));
                findings.push(self.finding(stand_in.unwrap_or(&self.stand_ins[0]), "repeated"));
                continue;
            };
            let [touches_before, touches_after] = self.touches(stand_in);
            tokens.extend(lex_output(if touches_before {
                before.trim_end()
            } else {
                before
            }));
            tokens.extend_from_slice(&self.tokens[stand_in.tokens.clone()]);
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
