use burn::module::Module;
use burn::tensor::Device;
use fastrand::Rng;
use pollster::block_on;
use qhat_core::bundle::{Precision, RandomWeights};
use qhat_core::quality::{MetaPredictor, PredictorConfig};
use qhat_core::translators::Widths;

use crate::support::{assert_close, model};

#[test]
fn q_hat_ignores_the_rest_of_the_batch_even_below_a_window() {
    let model = model(Precision::F32, &Device::flex());
    let (predictor, _) = model.predictor.as_ref().unwrap();
    let predict =
        |sources: &[&[u32]]| block_on(predictor.predict(&model.encoder.encode(sources))).unwrap();
    let sources: [&[u32]; 5] = [&[1], &[9; 30], &[5, 1], &[5, 6, 1], &[8, 7, 6, 1]];
    let alone: Vec<f32> = sources
        .iter()
        .flat_map(|&source| predict(&[source]))
        .collect();
    assert_close(&predict(&sources), &alone, 1e-5);
    assert!(alone.windows(2).all(|pair| pair[0] != pair[1]), "{alone:?}");
}

#[test]
fn the_sizes_of_the_article_are_a_configuration() {
    let config = PredictorConfig {
        projection: 0,
        filters: 500,
        hidden: 1500,
        ..Default::default()
    };
    let widths = Widths {
        embedding: 500,
        state: 500,
        summary: 500,
    };
    let mut weights = RandomWeights {
        rng: Rng::with_seed(1),
        device: Device::flex(),
    };
    let predictor = MetaPredictor::load(&config, widths, &mut weights).unwrap();
    let convolutions = (2 + 3 + 4) * 1000 * 500 + 3 * 500;
    let layers = (2000 + 1) * 1500 + (1500 + 1) * 1500 + (1500 + 1) * MetaPredictor::OUTPUTS;
    assert_eq!(predictor.num_params(), convolutions + layers);
}
