//! Checks on a sentence before decoding, and on its translation afterwards.

pub mod completeness;
pub mod foreign;
pub mod gibberish;
pub mod numbers;
mod numerals;
pub mod repetition;
