//! Checks on a sentence before decoding, and on its translation afterwards.

pub mod foreign;
pub mod gibberish;
pub mod length;
pub mod numbers;
pub mod untranslated;

pub mod repetition;
