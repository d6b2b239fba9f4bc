//! The Meta-Predictor: q̂ from the encoder's output alone.

use burn::module::Module;
use burn::nn::{Dropout, DropoutConfig};
use burn::tensor::Tensor;
use burn::tensor::activation::relu;

use super::features::FeatureReader;
use super::ngrams::NGramFilters;
use super::pooling::WeightedPooling;
use super::{Features, Forecast, Pooling, PredictorConfig};
use crate::Result;
use crate::bundle::{TensorSource, TensorWriter};
use crate::layers::Linear;
use crate::translators::{Encoding, Widths};

#[derive(Module, Debug)]
pub struct MetaPredictor {
    reader: FeatureReader,
    projection: Option<Linear>,
    dropout: Dropout,
    ngrams: Vec<NGramFilters>,
    /// Without it, pooling is by the maximum.
    weighted: Option<WeightedPooling>,
    /// The three fully connected layers.
    layers: Vec<Linear>,
    #[module(skip)]
    config: PredictorConfig,
}

pub struct Outputs {
    /// `[sentences, outputs]`: for each cost, the logit of its quality. The first is q's.
    pub sentences: Tensor<2>,
    /// `[tokens, 1 + costs]`, with weighted pooling: how many target tokens each source token
    /// will become, and their costs as standard scores
    pub tokens: Option<Tensor<2>>,
}

impl MetaPredictor {
    pub fn load(
        config: &PredictorConfig,
        widths: Widths,
        source: &mut dyn TensorSource,
    ) -> Result<Self> {
        let (filters, hidden) = (config.filters, config.hidden);
        let mut linear = |name: &str, shape| Linear::load(source, name, shape);
        let joined = FeatureReader::token_width(config, widths);
        let (projection, token) = match config.projection {
            0 => (None, joined),
            width => (Some(linear("projection", [width, joined])?), width),
        };
        let ngrams = config.windows.iter().enumerate().map(|(at, &window)| {
            let filters = linear(&format!("ngrams.{at}"), [filters, window * token])?;
            Ok(NGramFilters { window, filters })
        });
        let ngrams: Vec<_> = ngrams.collect::<Result<_>>()?;
        let features = ngrams.len() * filters;
        let (weighted, beside) = match config.pooling {
            Pooling::Max => (None, widths.summary),
            Pooling::Weighted => {
                let scores = linear("scores", [WeightedPooling::SCORES, features])?;
                (Some(WeightedPooling { scores }), WeightedPooling::SCORES)
            }
        };
        let sizes = [features + beside, hidden, hidden, config.blend.len()];
        let layers = (0..3).map(|at| linear(&format!("layers.{at}"), [sizes[at + 1], sizes[at]]));
        Ok(Self {
            layers: layers.collect::<Result<_>>()?,
            reader: FeatureReader::load(config, widths, source)?,
            projection,
            dropout: DropoutConfig::new(config.dropout).init(),
            ngrams,
            weighted,
            config: config.clone(),
        })
    }

    pub fn save(&self, writer: &mut TensorWriter) -> Result<()> {
        self.reader.save(writer)?;
        (self.projection.iter()).try_for_each(|layer| layer.save(writer, "projection"))?;
        (self.weighted.iter()).try_for_each(|pooling| pooling.scores.save(writer, "scores"))?;
        for (at, ngram) in self.ngrams.iter().enumerate() {
            ngram.filters.save(writer, &format!("ngrams.{at}"))?;
        }
        let mut layers = self.layers.iter().enumerate();
        layers.try_for_each(|(at, layer)| layer.save(writer, &format!("layers.{at}")))
    }

    /// Scales the inputs by what they are like in this sample. Call it before training.
    pub fn standardised_by(self, sample: &Encoding) -> Self {
        Self {
            reader: self.reader.standardised_by(sample),
            ..self
        }
    }

    /// The part of the work that training does not change.
    pub fn features(&self, encoding: &Encoding) -> Features {
        self.reader.read(encoding)
    }

    pub fn forward(&self, features: Features) -> Outputs {
        let (mut tokens, lengths) = (features.tokens, &features.lengths);
        if let Some(projection) = &self.projection {
            tokens = projection.forward(tokens);
        }
        let filler = Tensor::zeros([1, tokens.dims()[1]], &tokens.device());
        let tokens = Tensor::cat(vec![self.dropout.forward(tokens), filler], 0);

        let ngrams = self.ngrams.iter();
        let (pooled, scores) = if let Some(pooling) = &self.weighted {
            let tokens = relu(tokens);
            let each = ngrams.map(|ngram| ngram.around_each(tokens.clone(), lengths));
            let (pooled, scores) = pooling.forward(Tensor::cat(each.collect(), 1), lengths);
            (pooled, Some(scores))
        } else {
            let maxima = ngrams.map(|ngram| ngram.maximum(tokens.clone(), lengths));
            let pooled = Tensor::cat(maxima.chain(features.summary).collect(), 1);
            (self.dropout.forward(pooled), None)
        };

        let (last, hidden) = self.layers.split_last().expect("there are three layers");
        let hidden = (hidden.iter()).fold(pooled, |input, layer| relu(layer.forward(input)));
        Outputs {
            sentences: last.forward(hidden),
            tokens: scores,
        }
    }

    /// One for each sentence.
    pub async fn predict(&self, features: Features) -> Result<Vec<Forecast>> {
        let lengths = features.lengths.clone();
        Forecast::read(self.forward(features), &lengths, &self.config).await
    }
}
