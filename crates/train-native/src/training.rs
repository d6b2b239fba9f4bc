//! Training a Meta-Predictor: choose examples, label them with q, and regress it.

mod batches;
mod config;
mod examples;
mod fit;
mod labels;

pub use config::Config;
pub use examples::{Example, Examples};
pub use fit::fit;
pub use labels::label;
