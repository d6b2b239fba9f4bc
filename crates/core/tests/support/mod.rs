//! What the native tests and the browser's share.

pub mod families;
pub mod parity;
pub mod reference;
pub mod tiny;

use burn::tensor::Device;
use fastrand::Rng;
use qhat_core::bundle::{
    Bundle, Loader, MANIFEST, Manifest, Precision, RandomWeights, TensorWriter, import,
};
use qhat_core::quality::{
    Labels, MetaPredictor, PredictorConfig, PredictorRecord, Spread, Thresholds,
};
use qhat_core::{Model, Result};

pub type Files = Vec<(String, Vec<u8>)>;

/// The tiny translator with an untrained predictor, under which every sentence is `good`.
pub fn bundle(precision: Precision) -> Bundle {
    let plain = || import(&tiny::checkpoint(), None, precision).unwrap();
    let model = load(plain().into_files(), &Device::flex()).unwrap();
    let config = PredictorConfig {
        projection: 16,
        filters: 8,
        hidden: 16,
        ..Default::default()
    };
    let mut weights = RandomWeights {
        rng: Rng::with_seed(3),
        device: Device::flex(),
    };
    let sample = ["One sentence.", "And another!"].map(|text| model.source_tokens(text));
    let predictor = MetaPredictor::load(&config, model.encoder.widths(), &mut weights).unwrap();
    let mut writer = TensorWriter::new(precision);
    predictor
        .standardised_by(&model.encoder.encode(&[&sample[0], &sample[1]]))
        .save(&mut writer)
        .unwrap();

    let mut bundle = plain();
    let record = PredictorRecord {
        checkpoint: bundle.manifest.checkpoint.sha256.clone(),
        to: "de".into(),
        config,
        q: Spread {
            mu: 0.0,
            sigma: 1.0,
        },
        labels: Labels::References,
        combiner: None,
        thresholds: Thresholds::OPEN,
        calibration: None,
    };
    bundle.set_predictor(record, &writer.finish()).unwrap();
    bundle
}

/// Adds the files last to first, as no order is promised.
pub fn load(mut files: Files, device: &Device) -> Result<Model> {
    let (_, manifest) = files.pop_if(|(name, _)| name == MANIFEST).unwrap();
    let mut loader = Loader::new(Manifest::parse(&manifest)?, None)?;
    files
        .into_iter()
        .rev()
        .try_for_each(|(name, bytes)| loader.add(&name, bytes, device))?;
    loader.model()
}

pub fn model(precision: Precision, device: &Device) -> Model {
    load(bundle(precision).into_files(), device).unwrap()
}

#[track_caller]
pub fn assert_close(actual: &[f32], expected: &[f32], tolerance: f32) {
    let is_close = actual
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(
        is_close && actual.len() == expected.len(),
        "{actual:?} is not within {tolerance} of {expected:?}"
    );
}
