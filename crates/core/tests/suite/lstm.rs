use burn::tensor::Device;
use pollster::block_on;
use qhat_core::Result;
use qhat_core::backend::read;
use qhat_core::bundle::{Matrix, TensorSource};
use qhat_core::translators::lstm::{Dropout, LstmConfig, LstmEncoder};
use qhat_core::translators::{Encoder, score};

use crate::support::assert_close;

const SOURCES: [&[u32]; 3] = [&[8, 1], &[3, 7, 4, 9, 1], &[5, 5, 1]];
const TARGETS: [&[u32]; 3] = [&[4, 4, 9, 10, 3, 1], &[5, 11, 6, 1], &[1]];

/// Weights that another program can make from a tensor's name and size.
struct Waves(Device);

impl TensorSource for Waves {
    fn device(&self) -> &Device {
        &self.0
    }

    fn values(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let (count, pace) = (shape.iter().product(), (name.len() as f64 + 0.5).sqrt());
        Ok((0..count)
            .map(|at: usize| (0.6 * (at as f64 * pace + count as f64).sin()) as f32)
            .collect())
    }

    fn matrix(&mut self, name: &str, shape: [usize; 2]) -> Result<Matrix> {
        self.values(name, &shape).map(Matrix::Floats)
    }
}

fn config(dropout: Dropout) -> LstmConfig {
    LstmConfig {
        source_vocabulary: 12,
        target_vocabulary: 12,
        embedding: 6,
        hidden: 8,
        layers: 2,
        dropout,
    }
}

fn encoder(dropout: Dropout, device: &Device) -> LstmEncoder {
    LstmEncoder::load(&config(dropout), &mut Waves(device.clone())).unwrap()
}

/// ```python
/// for word in source:
///     x = embedding[word] * 6 ** 0.5
///     for layer, cell in enumerate(encoder):  # torch.nn.LSTMCell
///         state[layer] = cell(x, state[layer]); x = state[layer][0]
///     memory.append(torch.cat([x, embedding[word] * 6 ** 0.5]))
/// state, fed = [(c.tanh(), c) for _, c in state], torch.zeros(8)
/// for before, word in zip([0] + target, target):
///     x = torch.cat([embedding[before] * 6 ** 0.5, fed])
///     for layer, cell in enumerate(decoder):
///         state[layer] = cell(x, state[layer]); x = state[layer][0]
///     attention = (memory @ (query @ x) / 14 ** 0.5).softmax(0)
///     fed = (combine @ torch.cat([attention @ memory, x])).tanh()
///     log_probs.append((output @ fed + bias).log_softmax(0)[word])
/// ```
pub fn agrees_with_pytorch(device: &Device) {
    let encoder = encoder(Dropout::default(), device);
    let decoder = encoder.load_decoder(&mut Waves(device.clone())).unwrap();
    let scores = block_on(score(&*decoder, &encoder.encode(&SOURCES), &TARGETS)).unwrap();
    let log_probs: Vec<f32> = scores[1].iter().map(|token| token.log_prob).collect();
    assert_close(&log_probs, &[-3.68135, -3.57900, -2.40312, -1.98421], 1e-4);
    assert_close(
        &scores[1][3].attention,
        &[0.18602, 0.19602, 0.16656, 0.22679, 0.22462],
        1e-4,
    );
}

#[test]
fn rows_that_join_leave_and_repeat_keep_their_own_state() {
    let device = Device::flex();
    let encoder = encoder(Dropout::default(), &device);
    let decoder = encoder.load_decoder(&mut Waves(device)).unwrap();
    let alone = |sentence: usize, tokens: &[u32]| {
        let mut state = decoder.start();
        state.add(&encoder.encode(&[SOURCES[sentence]]));
        block_on(read(
            state.advance(&[tokens]).output.slice(tokens.len() - 1),
        ))
        .unwrap()
    };

    let mut state = decoder.start();
    state.add(&encoder.encode(&SOURCES[..2]));
    state.advance(&[&[0], &[0, 5, 7]]);
    state.select(&[1, 1]);
    state.add(&encoder.encode(&SOURCES[2..]));
    let together = block_on(read(state.advance(&[&[3], &[4], &[0]]).output)).unwrap();
    let expected = [
        alone(1, &[0, 5, 7, 3]),
        alone(1, &[0, 5, 7, 4]),
        alone(2, &[0]),
    ];
    assert_close(&together, &expected.concat(), 1e-5);
}

#[test]
fn only_a_bayesian_translator_draws_weights_and_a_seed_repeats_the_draw() {
    assert!(
        encoder(Dropout::default(), &Device::flex())
            .sample(1)
            .is_none()
    );
    let bayesian = encoder(Dropout::BAYESIAN, &Device::flex());
    let states =
        |seed| block_on(read(bayesian.sample(seed).unwrap().encode(&SOURCES).states)).unwrap();
    assert_eq!(states(1), states(1));
    assert_ne!(states(1), states(2));
}

/// The CPU has backward passes of our own. Every other device has Burn's.
#[cfg(feature = "train")]
pub fn has_the_gradients_of_the_cpu(device: &Device) {
    use burn::module::{Module, ModuleVisitor, Param};
    use burn::tensor::{Gradients, Tensor};
    use qhat_core::translators::lstm::LstmTranslator;

    struct Collector(Gradients, Vec<f32>);
    impl ModuleVisitor for Collector {
        fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<D>>) {
            self.1
                .extend(block_on(read(parameter.grad(&self.0).unwrap())).unwrap());
        }
    }

    let gradients = |device: Device| {
        let [mut encoder, mut decoder] = [0, 1].map(|_| Waves(device.clone().autodiff()));
        let model =
            LstmTranslator::load(&config(Dropout::BAYESIAN), &mut encoder, &mut decoder).unwrap();
        let mut collector = Collector(
            model
                .logits(&SOURCES, &TARGETS, Some(4))
                .sin()
                .sum()
                .backward(),
            vec![],
        );
        model.visit(&mut collector);
        assert_eq!(collector.1.len(), model.num_params());
        collector.1
    };
    assert_close(&gradients(device.clone()), &gradients(Device::flex()), 1e-3);
}
