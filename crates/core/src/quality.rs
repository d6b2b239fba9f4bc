//! The quality q of a translation, and the Meta-Predictor that estimates it before decoding.

mod ngrams;
mod predictor;
mod q;
mod record;
mod standardiser;
mod variance;

pub use predictor::{MetaPredictor, PredictorConfig};
pub use q::{Spread, cross_entropy, log_perplexity};
pub use record::{PredictorRecord, Thresholds};
pub use variance::log_variance;
