//! The encoder and decoder of every transformer. A family, such as T5 or Marian, only says how
//! its checkpoint fills them.

mod decoder;
mod embedding;
mod encoder;
mod sublayers;

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::bundle::TensorSource;
use crate::layers::Weight;
use crate::{Error, Result};
pub(super) use decoder::{DecoderBlock, TransformerDecoder};
pub(super) use embedding::Embedding;
pub(super) use encoder::{EncoderBlock, TransformerEncoder};
pub(super) use sublayers::{Activation, FeedForward, Heads, Residual};

/// No real model comes near these limits, and no product of two such sizes overflows.
pub(super) const SIZES: RangeInclusive<usize> = 1..=1 << 15;
pub(super) const COUNTS: RangeInclusive<usize> = 1..=256;
pub(super) const VOCABULARY_SIZES: RangeInclusive<usize> = 2..=1 << 20;

/// A family's configuration.
pub(super) trait Family: Debug + Send + Sync {
    /// `shared` is the encoder's embedding, which the decoder may use too.
    fn load_decoder(
        &self,
        shared: &Weight,
        source: &mut dyn TensorSource,
    ) -> Result<TransformerDecoder>;
}

/// Refuses the first of a configuration's sizes that lies outside its range.
pub(super) fn check_sizes<const N: usize>(
    sizes: [(&'static str, usize, RangeInclusive<usize>); N],
) -> Result<()> {
    sizes
        .into_iter()
        .try_for_each(|(name, size, range)| crate::check_range(name, size, range))
        .map_err(|cause| Error::UnsupportedModel(cause.to_string()))
}
