//! The layers that translators and predictors share.
//!
//! A batch is its sentences' tokens end to end, `[tokens, width]`, so there is no padding to mask.

mod attention;
mod cache;
mod linear;
mod norm;
mod screened;
mod weight;

pub use attention::{CrossAttention, SelfAttention, aligning_layer};
pub use cache::KeyValueCache;
pub use linear::Linear;
pub use norm::{LayerNorm, RmsNorm};
pub use screened::Screened;
pub use weight::{Projection, Weight};
