//! All that is stored of a predictor beside its weights.

use serde::{Deserialize, Serialize};

use super::{Calibration, Combiner, MetaPredictor, PredictorConfig, Spread, Thresholds};
use crate::bundle::TensorSource;
use crate::translators::Widths;
use crate::{Error, Result};

/// A predictor in use.
pub struct Predictor {
    pub network: MetaPredictor,
    pub record: PredictorRecord,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct PredictorRecord {
    /// The SHA-256 of the weights of the translator that it was fitted to.
    pub checkpoint: String,
    /// The language that it was fitted to.
    pub to: String,
    pub config: PredictorConfig,
    #[serde(default)]
    pub labels: Labels,
    /// Of ln ppl on the training corpus, which defines q.
    pub q: Spread,
    /// Without one, `quality` is the decoder's confidence.
    pub combiner: Option<Combiner>,
    pub thresholds: Thresholds,
    /// Where the thresholds come from, and what the verdicts meant there.
    pub calibration: Option<Calibration>,
}

/// The targets whose perplexity a predictor has learned.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Labels {
    #[default]
    References,
    /// The translator's own output, so that q̂ knows nothing of confident mistakes.
    Confidence,
}

impl Predictor {
    pub fn load(
        record: PredictorRecord,
        widths: Widths,
        source: &mut dyn TensorSource,
    ) -> Result<Self> {
        let network = MetaPredictor::load(&record.config, widths, source)?;
        Ok(Self { network, record })
    }
}

impl PredictorRecord {
    /// A predictor knows the weak spots of one translator in one language, and of no other.
    pub fn check_fitted_to(&self, checkpoint: &str, to: &str) -> Result<()> {
        if self.checkpoint == checkpoint && self.to == to {
            return Ok(());
        }
        Err(Error::ForeignPredictor {
            expected: format!("{} into {}", self.checkpoint, self.to),
            actual: format!("{checkpoint} into {to}"),
        })
    }

    pub fn validate(&self) -> Result<()> {
        self.thresholds.validate()?;
        self.combiner.iter().try_for_each(Combiner::validate)?;
        self.config.validate()
    }
}
