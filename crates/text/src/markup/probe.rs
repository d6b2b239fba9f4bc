//! Questions to the model that reveal how a wrapper's words were translated.

use super::hints::{Hint, MARKERS};
use super::placement::MAX_SEARCHED_TOKENS;
use crate::casing;
use crate::segment::Segment;
use crate::token::{Kind, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The words alone, which is cheap.
    Phrase,
    /// The sentence, with markers around the words.
    Marked,
}

impl Probe {
    /// What to ask for the wrapper with this index, if its words lie within one part.
    pub fn question(self, segment: &Segment, wrapper: usize) -> Option<Vec<Token>> {
        let Segment { tokens, parts, .. } = segment;
        let own = segment.wrappers[wrapper].tokens.clone();
        let part_of = |at: usize| parts.iter().find(|part| part.contains(&at));
        let is_read = |&at: &usize| !tokens[at].is_space() && part_of(at).is_some();
        let (first, last) = (own.clone().find(is_read)?, own.clone().rfind(is_read)?);
        let part = part_of(first)
            .filter(|part| part.contains(&last) && own.len() <= MAX_SEARCHED_TOKENS)?;

        let (before, words, after) = (
            &tokens[part.start..first],
            &tokens[first..=last],
            &tokens[last + 1..part.end],
        );
        let [open, close] = MARKERS.map(|marker| [Token::written(Kind::Symbol, marker)]);
        let mut question = match self {
            Self::Phrase => words.to_vec(),
            Self::Marked => [before, &open, words, &close, after].concat(),
        };
        if question.len() > 1 {
            casing::open_sentence(&mut question);
        }
        Some(question)
    }

    pub fn hint(self, answer: &[Token]) -> Option<Hint> {
        match self {
            Self::Phrase => Some(Hint::from_phrase(answer)),
            Self::Marked => Hint::from_marked(answer),
        }
    }
}
