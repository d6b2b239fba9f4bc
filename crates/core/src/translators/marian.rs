//! Marian (Junczys-Dowmunt et al., 2018), the architecture of the OPUS-MT models: a post-norm
//! transformer with sinusoidal positions and biases.
//!
//! Tensors keep the names that they have in a Hugging Face checkpoint.

mod config;
mod load;

pub use config::MarianConfig;
