//! Translation that predicts its own quality, and decodes only when that is acceptable.
//!
//! A [`bundle::Loader`] turns a bundle's files into a [`Model`], and a [`Pipeline`] runs text
//! through it. This crate touches no file system, network or JavaScript type.

pub mod backend;
pub mod bundle;
mod error;
pub mod layers;
pub mod metrics;
mod model;
pub mod pipeline;
pub mod quality;
pub mod search;
pub mod tokeniser;
pub mod translators;

pub use error::{Error, Result, check_range};
pub use model::Model;
pub use pipeline::Pipeline;
pub use qhat_text as text;
pub use tokeniser::Tokeniser;
