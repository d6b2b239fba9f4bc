//! T5 (Raffel et al., 2020): a pre-norm transformer with relative positions and no biases.
//!
//! Tensors keep the names that they have in a Hugging Face checkpoint.

mod config;
mod load;
mod positions;

pub use config::T5Config;
