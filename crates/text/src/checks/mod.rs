//! Checks on a sentence before decoding, and on its translation afterwards.

pub mod completeness;
pub mod foreign;
pub mod gibberish;
pub mod length;
pub mod numbers;
pub mod order;
pub mod repetition;
pub mod unreadable;
pub mod untranslated;
