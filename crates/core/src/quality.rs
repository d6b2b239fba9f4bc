//! The quality q of a translation, the Meta-Predictor that estimates it before decoding, the
//! estimate after decoding, and the verdicts that follow from them.

mod bound;
mod calibration;
mod combiner;
mod config;
mod features;
mod forecast;
mod goal;
mod ngrams;
mod pooling;
mod predictor;
mod q;
mod record;
mod standardiser;
mod thresholds;
mod traces;
mod variance;

pub use calibration::{Calibration, Outcome, Tally};
pub use combiner::{Combiner, Signals};
pub use config::{Input, Pooling, PredictorConfig};
pub use features::Features;
pub use forecast::{Forecast, TokenForecast};
pub use goal::{Goal, Group};
pub use predictor::{MetaPredictor, Outputs};
pub use q::{Spread, cross_entropy, log_perplexity};
pub use record::{Labels, Predictor, PredictorRecord};
pub use thresholds::{Evidence, Thresholds};
pub use traces::Trace;
pub use variance::log_variance;
