use burn::module::Module;
use burn::tensor::Device;
use fastrand::Rng;
use pollster::block_on;
use qhat_core::bundle::{Precision, RandomWeights};
use qhat_core::quality::{MetaPredictor, PredictorConfig};
use qhat_core::translators::Widths;

use crate::support::{assert_close, model};

fn random(config: &PredictorConfig, widths: Widths) -> MetaPredictor {
    let mut weights = RandomWeights {
        rng: Rng::with_seed(1),
        device: Device::flex(),
    };
    MetaPredictor::load(config, widths, &mut weights).unwrap()
}

#[test]
fn q_hat_ignores_the_rest_of_the_batch_even_below_a_window() {
    let encoder = model(Precision::F32, &Device::flex()).encoder;
    let sources: [&[u32]; 5] = [&[1], &[9; 30], &[5, 1], &[5, 6, 1], &[8, 7, 6, 1]];
    for config in [PredictorConfig::default(), PredictorConfig::paper()] {
        let predictor =
            random(&config, encoder.widths()).standardised_by(&encoder.encode(&sources));
        let predict = |sources: &[&[u32]]| -> Vec<f32> {
            let forecasts = predictor.predict(predictor.features(&encoder.encode(sources)));
            block_on(forecasts)
                .unwrap()
                .iter()
                .map(|it| it.q_hat)
                .collect()
        };
        let alone: Vec<f32> = sources.iter().flat_map(|&it| predict(&[it])).collect();
        assert_close(&predict(&sources), &alone, 1e-5);
        assert!(alone.windows(2).all(|pair| pair[0] != pair[1]), "{alone:?}");
    }
}

#[test]
fn the_form_of_the_article_is_a_configuration_for_any_widths() {
    let widths = Widths {
        embedding: 300,
        state: 500,
        summary: 700,
    };
    let convolutions = (2 + 3 + 4) * 800 * 500 + 3 * 500;
    let layers = (1500 + 700 + 1) * 1500 + (1500 + 1) * 1500 + (1500 + 1);
    assert_eq!(
        random(&PredictorConfig::paper(), widths).num_params(),
        convolutions + layers
    );
}
