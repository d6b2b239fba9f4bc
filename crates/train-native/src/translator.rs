//! Training the article's LSTM translators.

mod adam;
mod config;
mod dataset;
mod gradients;
mod log;
mod run;

pub use config::Config;
pub use run::{Job, train};
