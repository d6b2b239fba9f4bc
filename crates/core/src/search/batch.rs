//! Searches that advance together, and join or leave between steps.

use std::sync::Arc;

use qhat_text::Ending;

use super::{Beam, Hypothesis};
use crate::Result;
use crate::translators::{Decoder, DecoderState, Encoding};

/// Each search carries a tag, by which its owner knows it again.
pub struct Batch<Tag> {
    decoder: Arc<dyn Decoder>,
    /// The beams' live hypotheses, in order.
    state: Box<dyn DecoderState>,
    beams: Vec<(Tag, Beam)>,
}

impl<Tag> Batch<Tag> {
    pub fn new(decoder: Arc<dyn Decoder>) -> Self {
        Self {
            state: decoder.start(),
            decoder,
            beams: vec![],
        }
    }

    /// The most rows that the next step may leave.
    pub fn rows(&self) -> usize {
        self.beams.iter().map(|(_, beam)| beam.width()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.beams.is_empty()
    }

    /// Starts one search for each sentence of the encoding.
    pub fn add(&mut self, encoding: &Encoding, beams: Vec<(Tag, Beam)>) {
        assert_eq!(encoding.lengths.len(), beams.len());
        self.state.add(encoding);
        self.beams.extend(beams);
    }

    /// Abandons the searches that are not to be kept.
    pub fn retain(&mut self, keep: impl Fn(&Tag) -> bool) {
        let (mut rows, mut end) = (vec![], 0);
        self.beams.retain(|(tag, beam)| {
            let start = end;
            end += beam.live().len();
            let kept = keep(tag);
            rows.extend((start..end).filter(|_| kept));
            kept
        });
        self.state.select(&rows);
    }

    /// Advances every search by one token, and gives those that are over.
    pub async fn step(&mut self) -> Result<Vec<(Tag, Hypothesis, Ending)>> {
        let Some(best) = self.beams.iter().map(|(_, beam)| beam.width()).max() else {
            return Ok(vec![]);
        };
        let start = self.decoder.start_token();
        let live = self.beams.iter().flat_map(|(_, beam)| beam.live());
        let newest = live.map(|hypothesis| hypothesis.tokens.last().unwrap_or(&start));
        let step = self
            .state
            .advance(&newest.map(std::slice::from_ref).collect::<Vec<_>>());
        let banned = self.decoder.banned_token();
        let best = best + usize::from(banned.is_some());
        let mut rankings = self
            .decoder
            .rank(step.output, best)
            .read(step.attention)
            .await?;
        for ranking in &mut rankings {
            ranking.best.retain(|&(token, _)| Some(token) != banned);
        }

        let (mut rows, mut first) = (vec![], 0);
        for (_, beam) in &mut self.beams {
            let count = beam.live().len();
            let parents = beam.advance(&rankings[first..first + count]);
            rows.extend(parents.into_iter().map(|parent| first + parent));
            first += count;
        }
        self.state.select(&rows);

        let over = self
            .beams
            .extract_if(.., |(_, beam)| beam.live().is_empty());
        Ok(over
            .map(|(tag, beam)| {
                let (hypothesis, ending) = beam.into_best();
                (tag, hypothesis, ending)
            })
            .collect())
    }
}
