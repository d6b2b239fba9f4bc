//! What a predictor is trained to give, and how far it is from that.

use burn::tensor::Tensor;
use burn::tensor::activation::sigmoid;
use qhat_core::backend::{floats, indices};
use qhat_core::quality::{Outputs, Spread, Trace};
use qhat_core::translators::Encoding;

use super::Config;
use super::labels::Labelled;

/// The weight of the loss on how many target tokens each source token becomes, beside a cost's 1.
const COUNT_WEIGHT: f32 = 0.1;

/// Each cost's spread over a corpus.
#[derive(Clone, Copy)]
pub struct Targets {
    sentences: [Spread; Trace::COSTS],
    tokens: [Spread; Trace::COSTS],
}

impl Targets {
    pub fn of(examples: &[Labelled]) -> Self {
        let spreads = |costs: Vec<[f32; Trace::COSTS]>| {
            std::array::from_fn(|at| Spread::of(&costs.iter().map(|it| it[at]).collect::<Vec<_>>()))
        };
        let traces = examples.iter().flat_map(|example| &example.traces);
        Self {
            sentences: spreads(examples.iter().map(Labelled::mean_costs).collect()),
            tokens: spreads(traces.map(Trace::costs).collect()),
        }
    }

    /// Of ln ppl.
    pub fn q(&self) -> Spread {
        self.sentences[0]
    }

    /// q, and the other costs on the same scale.
    pub fn qualities(&self, example: &Labelled) -> [f32; Trace::COSTS] {
        let costs = example.mean_costs();
        std::array::from_fn(|at| self.sentences[at].quality(costs[at]))
    }

    /// L2 on each sentence's qualities, and on single tokens if the predictor scores them.
    pub fn loss(&self, outputs: Outputs, examples: &[Labelled], config: &Config) -> Tensor<1> {
        let (device, [count, width]) = (outputs.sentences.device(), outputs.sentences.dims());
        let wanted = (examples.iter()).flat_map(|it| self.qualities(it).into_iter().take(width));
        let wanted = floats(wanted.collect(), [count, width], &device);
        let weights = (0..width).map(|at| if at == 0 { 1.0 } else { config.entropy_weight });
        let weights = floats(weights.collect(), [1, width], &device);
        let errors = (sigmoid(outputs.sentences) - wanted).square() * weights;
        let loss = errors.sum() / count as f32;
        match outputs.tokens {
            Some(scores) => loss + self.token_loss(scores, examples) * config.token_weight,
            None => loss,
        }
    }

    /// Each target token's costs are asked of the source token that it came from, and a Poisson
    /// loss teaches the source tokens how many come from them.
    fn token_loss(&self, scores: Tensor<2>, examples: &[Labelled]) -> Tensor<1> {
        let (device, [tokens, _]) = (scores.device(), scores.dims());
        let lengths: Vec<usize> = examples.iter().map(|it| it.source.len()).collect();
        let (mut origins, mut costs) = (vec![], vec![]);
        for (example, span) in examples.iter().zip(Encoding::spans(&lengths)) {
            for trace in &example.traces {
                origins.push(span.start + trace.origin);
                let spreads = self.tokens.iter().zip(trace.costs());
                costs.extend(spreads.map(|(spread, cost)| spread.standard_score(cost)));
            }
        }
        let count = origins.len();
        let asked = scores.clone().select(0, indices(origins, &device));
        let wanted = floats(costs, [count, Trace::COSTS], &device);
        let errors = (asked.clone().narrow(1, 1, Trace::COSTS) - wanted).square();
        let poisson = scores.narrow(1, 0, 1).sum() - asked.narrow(1, 0, 1).log().sum();
        errors.sum() / count as f32 + poisson * (COUNT_WEIGHT / tokens as f32)
    }
}
