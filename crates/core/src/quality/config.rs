//! The form and sizes of a Meta-Predictor.

use serde::{Deserialize, Serialize};

use super::Trace;
use crate::{Result, check_range};

/// A field that a record lacks means what it meant in bundles of format 1.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default = "PredictorConfig::format_1", deny_unknown_fields)]
pub struct PredictorConfig {
    /// What is joined to make each token's vector.
    pub inputs: Vec<Input>,
    /// The width that each token's vector is projected to before the convolutions; 0 for none.
    pub projection: usize,
    /// The width of each convolution.
    pub windows: Vec<usize>,
    /// Filters in each convolution.
    pub filters: usize,
    pub pooling: Pooling,
    /// The width of the first two fully connected layers.
    pub hidden: usize,
    /// The share of features that training drops.
    pub dropout: f64,
    /// One for each output, in the order of [`Trace::costs`]: its weight in q̂'s logit.
    pub blend: Vec<f32>,
    /// What q̂'s logit loses for each factor of e in the translation's expected length: a long
    /// sentence has more to get wrong. It needs weighted pooling.
    pub length_penalty: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// The encoder's last layer.
    State,
    /// The layer halfway up.
    Middle,
    Embedding,
}

/// How the windows of a sentence become one vector.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pooling {
    /// Each filter's maximum, beside the encoder's summary vector.
    Max,
    /// The mean over the tokens, each weighted by how many target tokens it will become. Every
    /// token gets scores of its own.
    Weighted,
}

/// The form that ships.
impl Default for PredictorConfig {
    fn default() -> Self {
        Self {
            inputs: vec![Input::State],
            projection: 192,
            windows: vec![3],
            filters: 192,
            pooling: Pooling::Weighted,
            hidden: 64,
            dropout: 0.1,
            blend: vec![0.1, 0.0, 0.75],
            length_penalty: 0.12,
        }
    }
}

impl PredictorConfig {
    /// The form in the article.
    pub fn paper() -> Self {
        Self {
            inputs: vec![Input::State, Input::Embedding],
            projection: 0,
            windows: vec![2, 3, 4],
            filters: 500,
            pooling: Pooling::Max,
            hidden: 1500,
            dropout: 0.0,
            blend: vec![1.0],
            length_penalty: 0.0,
        }
    }

    fn format_1() -> Self {
        Self {
            projection: 128,
            filters: 96,
            hidden: 128,
            dropout: 0.1,
            blend: vec![1.0, 0.0],
            ..Self::paper()
        }
    }

    pub fn validate(&self) -> Result<()> {
        check_range("the number of inputs", self.inputs.len(), 1..=3)?;
        check_range("projection", self.projection, 0..=4096)?;
        check_range("the number of windows", self.windows.len(), 1..=16)?;
        self.windows
            .iter()
            .try_for_each(|&window| check_range("a window", window, 1..=16))?;
        check_range("filters", self.filters, 1..=4096)?;
        check_range("hidden", self.hidden, 1..=4096)?;
        check_range("dropout", self.dropout, 0.0..=0.9)?;
        check_range("length_penalty", self.length_penalty, 0.0..=10.0)?;
        check_range("the length of blend", self.blend.len(), 1..=Trace::COSTS)?;
        self.blend
            .iter()
            .try_for_each(|&weight| check_range("a weight in blend", weight, -10.0..=10.0))
    }
}
