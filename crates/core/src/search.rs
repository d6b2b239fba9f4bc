//! Beam search for any translator. Greedy search is a beam of one.

mod batch;
mod beam;
mod loops;

pub use batch::Batch;
pub use beam::{Beam, Hypothesis};
