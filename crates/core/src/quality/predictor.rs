//! The Meta-Predictor: q̂ from the encoder's output alone.

use burn::module::Module;
use burn::nn::{Dropout, DropoutConfig};
use burn::tensor::Tensor;
use burn::tensor::activation::{relu, sigmoid};
use serde::{Deserialize, Serialize};

use super::ngrams::NGramFilters;
use super::standardiser::Standardiser;
use crate::backend::read;
use crate::bundle::{TensorSource, TensorWriter};
use crate::layers::Linear;
use crate::translators::{Encoding, Widths};
use crate::{Result, check_range};

/// The defaults are the compact predictor that ships.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct PredictorConfig {
    /// The width that each token's `[h; e]` is projected to before the convolutions; 0 for none.
    pub projection: usize,
    /// The width of each convolution.
    pub windows: Vec<usize>,
    /// Filters in each convolution.
    pub filters: usize,
    /// The width of the first two fully connected layers.
    pub hidden: usize,
    /// The share of token features that training drops.
    pub dropout: f64,
}

impl Default for PredictorConfig {
    fn default() -> Self {
        Self {
            projection: 128,
            windows: vec![2, 3, 4],
            filters: 96,
            hidden: 128,
            dropout: 0.1,
        }
    }
}

impl PredictorConfig {
    pub fn validate(&self) -> Result<()> {
        check_range("projection", self.projection, 0..=4096)?;
        check_range("the number of windows", self.windows.len(), 1..=16)?;
        self.windows
            .iter()
            .try_for_each(|&window| check_range("a window", window, 1..=16))?;
        check_range("filters", self.filters, 1..=4096)?;
        check_range("hidden", self.hidden, 1..=4096)?;
        check_range("dropout", self.dropout, 0.0..=0.9)
    }
}

#[derive(Module, Debug)]
pub struct MetaPredictor {
    token_scale: Standardiser,
    summary_scale: Standardiser,
    projection: Option<Linear>,
    dropout: Dropout,
    ngrams: Vec<NGramFilters>,
    /// The three fully connected layers.
    layers: Vec<Linear>,
}

impl MetaPredictor {
    /// q̂, and the same measure of the decoder's entropy. The second is only there to be trained
    /// on: it is far less noisy than q, and teaches the shared layers what is hard.
    pub const OUTPUTS: usize = 2;

    pub fn load(
        config: &PredictorConfig,
        widths: Widths,
        source: &mut dyn TensorSource,
    ) -> Result<Self> {
        let &PredictorConfig {
            filters, hidden, ..
        } = config;
        let joined = widths.state + widths.embedding;
        let (projection, token) = match config.projection {
            0 => (None, joined),
            width => (
                Some(Linear::load(source, "projection", [width, joined])?),
                width,
            ),
        };
        let ngrams = config.windows.iter().enumerate().map(|(at, &window)| {
            let filters = Linear::load(source, &format!("ngrams.{at}"), [filters, window * token])?;
            Ok(NGramFilters { window, filters })
        });
        let ngrams: Vec<_> = ngrams.collect::<Result<_>>()?;
        let sizes = [
            ngrams.len() * filters + widths.summary,
            hidden,
            hidden,
            Self::OUTPUTS,
        ];
        let layers = (0..3)
            .map(|at| Linear::load(source, &format!("layers.{at}"), [sizes[at + 1], sizes[at]]));
        Ok(Self {
            layers: layers.collect::<Result<_>>()?,
            token_scale: Standardiser::load(source, "token_scale", joined)?,
            summary_scale: Standardiser::load(source, "summary_scale", widths.summary)?,
            projection,
            dropout: DropoutConfig::new(config.dropout).init(),
            ngrams,
        })
    }

    pub fn save(&self, writer: &mut TensorWriter) -> Result<()> {
        self.token_scale.save(writer, "token_scale")?;
        self.summary_scale.save(writer, "summary_scale")?;
        self.projection
            .iter()
            .try_for_each(|layer| layer.save(writer, "projection"))?;
        for (at, ngram) in self.ngrams.iter().enumerate() {
            ngram.filters.save(writer, &format!("ngrams.{at}"))?;
        }
        self.layers
            .iter()
            .enumerate()
            .try_for_each(|(at, layer)| layer.save(writer, &format!("layers.{at}")))
    }

    /// Scales the inputs by what they are like in this sample. Call it before training.
    pub fn standardised_by(self, sample: &Encoding) -> Self {
        Self {
            token_scale: Standardiser::measure(token_features(sample)),
            summary_scale: Standardiser::measure(sample.summary.clone()),
            ..self
        }
    }

    /// `[sentences, OUTPUTS]`, each from 0 to 1
    pub fn forward(&self, encoding: &Encoding) -> Tensor<2> {
        let mut tokens = self.token_scale.forward(token_features(encoding));
        if let Some(projection) = &self.projection {
            tokens = projection.forward(tokens);
        }
        let filler = Tensor::zeros([1, tokens.dims()[1]], &tokens.device());
        let tokens = Tensor::cat(vec![self.dropout.forward(tokens), filler], 0);

        let pooled = self
            .ngrams
            .iter()
            .map(|ngram| ngram.forward(tokens.clone(), &encoding.lengths));
        let summary = self.summary_scale.forward(encoding.summary.clone());
        let sentences = self
            .dropout
            .forward(Tensor::cat(pooled.chain([summary]).collect(), 1));

        let (last, hidden) = self.layers.split_last().expect("there are three layers");
        sigmoid(
            last.forward(
                hidden
                    .iter()
                    .fold(sentences, |input, layer| relu(layer.forward(input))),
            ),
        )
    }

    /// q̂ for each sentence.
    pub async fn predict(&self, encoding: &Encoding) -> Result<Vec<f32>> {
        Ok(read(self.forward(encoding))
            .await?
            .into_iter()
            .step_by(Self::OUTPUTS)
            .collect())
    }
}

/// `[h; e]` for each token
fn token_features(encoding: &Encoding) -> Tensor<2> {
    Tensor::cat(
        vec![encoding.states.clone(), encoding.embeddings.clone()],
        1,
    )
}
