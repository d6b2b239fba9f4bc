//! Stretches of tokens, carried from a source to its translation by their outline alone.

use std::ops::Range;

use crate::token::{Kind, Token};

/// Tokens, by their indices.
pub type Stretch = Range<usize>;

pub fn clamped(stretch: &Stretch, bounds: &Stretch) -> Stretch {
    let clamp = |at: usize| at.clamp(bounds.start, bounds.end);
    clamp(stretch.start)..clamp(stretch.end)
}

/// Twice the distance between the middles.
pub fn distance(a: &Stretch, b: &Stretch) -> usize {
    (a.start + a.end).abs_diff(b.start + b.end)
}

/// `stretch` from its first token that is `wanted` to its last, or else its start.
pub fn narrowed(tokens: &[Token], stretch: &Stretch, wanted: fn(&Token) -> bool) -> Stretch {
    let mut inside = stretch.clone().filter(|&at| wanted(&tokens[at]));
    match inside.next() {
        Some(first) => first..inside.next_back().unwrap_or(first) + 1,
        None => stretch.start..stretch.start,
    }
}

fn words(tokens: &[Token], stretch: Stretch) -> impl Iterator<Item = usize> {
    stretch.filter(|&at| tokens[at].is_content())
}

fn only_colon(tokens: &[Token]) -> Option<usize> {
    let mut colons = (0..tokens.len()).filter(|&at| tokens[at].is_symbol(":"));
    colons.next().filter(|_| colons.next().is_none())
}

#[derive(Clone, Copy)]
pub struct Texts<'a> {
    pub source: &'a [Token],
    pub output: &'a [Token],
}

impl Texts<'_> {
    pub fn has_words(self, source: Stretch) -> bool {
        words(self.source, source).next().is_some()
    }

    /// The words of `to` that lie where `own` lies among the words of `from`.
    pub fn in_proportion(self, own: &Stretch, from: &Stretch, to: &Stretch) -> Stretch {
        let written: Vec<usize> = words(self.output, to.clone()).collect();
        let count_to = |end| words(self.source, from.start..end).count();
        let all = count_to(from.end).max(1);
        let scaled = |at| (count_to(at) * written.len() + all / 2) / all;
        let (first, end) = (scaled(own.start), scaled(own.end));
        let start = written.get(first).copied().unwrap_or(to.end);
        start..written[first..end].last().map_or(start, |last| last + 1)
    }

    /// `to` up to its colon, if `own` ends at the source's only colon, as in `<b>Note:</b>`.
    pub fn label(self, own: &Stretch, to: &Stretch) -> Option<Stretch> {
        let own_end = narrowed(self.source, own, Token::is_content).end;
        let end = only_colon(self.output).filter(|end| to.contains(end))?;
        (only_colon(self.source) == Some(own_end)).then_some(to.start..end)
    }

    /// `stretch` cut to its words, at least one, and then given the punctuation that `own` has.
    pub fn fitted(self, stretch: &Stretch, own: &Stretch, gap: &Stretch) -> Stretch {
        let mut core = narrowed(self.output, stretch, Token::is_content);
        if core.is_empty() {
            let nearest =
                words(self.output, gap.clone()).min_by_key(|at| at.abs_diff(stretch.start));
            core = nearest.map_or(core, |at| at..at + 1);
        }
        let own_core = narrowed(self.source, own, Token::is_content);
        let first = self.last_sign((gap.start..core.start).rev(), own.start..own_core.start);
        let last = self.last_sign(core.end..gap.end, own_core.end..own.end);
        let (start, end) = (
            first.unwrap_or(core.start),
            last.map_or(core.end, |last| last + 1),
        );

        let is_quote = |&at: &usize| at < gap.end && self.output[at].is_symbol("\"“”„");
        let is_quote_open = (start..end).filter(is_quote).count() % 2 == 1;
        start..end + usize::from(is_quote_open && is_quote(&end))
    }

    /// Goes `outward` over as many signs as the source has at `edge`, but past no word.
    fn last_sign(self, outward: impl Iterator<Item = usize>, edge: Stretch) -> Option<usize> {
        let is_sign = |token: &Token| token.kind == Kind::Symbol;
        let wanted = edge.filter(|&at| is_sign(&self.source[at])).count();
        let between = outward.take_while(|&at| !self.output[at].is_content());
        between
            .filter(|&at| is_sign(&self.output[at]))
            .take(wanted)
            .last()
    }
}
