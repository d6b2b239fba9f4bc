//! The quality q of a translation, and the Meta-Predictor that estimates it before decoding.

mod ngrams;
mod predictor;
mod q;
mod record;
mod standardiser;

pub use predictor::{MetaPredictor, PredictorConfig};
pub use q::{Spread, log_perplexity};
pub use record::{PredictorRecord, Thresholds};
