//! The test bodies that run on every device.

use burn::tensor::Device;
use qhat_core::Pipeline;
use qhat_core::backend::read;
use qhat_core::bundle::Precision;
use qhat_core::pipeline::{Gate, Options};
use qhat_core::translators::score;

use super::{assert_close, model};

/// ```python
/// model = T5ForConditionalGeneration.from_pretrained(tiny_checkpoint)
/// output = model(torch.tensor([source]), labels=torch.tensor([target]), output_attentions=True)
/// attention = output.cross_attentions[0][0].mean(0)[3, :6]
/// states = output.encoder_last_hidden_state[0, ::10, 0]
/// log_probs = output.logits[0].log_softmax(-1)[range(len(target)), target]
/// ```
const STATES: [f32; 8] = [
    1.15743, -0.74029, -2.1986, -1.82726, -0.83517, 0.40873, -0.15726, -1.43396,
];
const ATTENTION: [f32; 6] = [0.060037, 0.036652, 0.015272, 0.011212, 0.030917, 0.0074108];
const LOG_PROBS: [f32; 20] = [
    -5.23915, -4.12433, -6.78532, -5.54193, -3.63349, -4.98058, -5.02363, -5.21774, -6.28038,
    -4.70806, -3.15446, -5.98325, -3.16637, -4.45984, -4.55932, -5.54375, -4.55105, -4.3747,
    -5.80034, -5.45337,
];

/// The source reaches every bucket of distance, and follows a shorter one in its batch.
pub async fn agrees_with_transformers(device: &Device, precision: Precision, tolerance: f32) {
    let tokens = |count: u32, stride: u32| {
        (0..count)
            .map(|at| 3 + at * stride % 71)
            .chain([1])
            .collect::<Vec<_>>()
    };
    let (source, target, other) = (tokens(70, 7), tokens(19, 11), tokens(4, 5));
    let model = model(precision, device);
    let encoding = model.encoder.encode(&[&other, &source]);

    let states = read(encoding.select(&[1]).states.narrow(1, 0, 1))
        .await
        .unwrap();
    assert_close(
        &states.into_iter().step_by(10).collect::<Vec<_>>(),
        &STATES,
        tolerance,
    );
    let scores = score(&**model.decoder().unwrap(), &encoding, &[&other, &target])
        .await
        .unwrap();
    assert_close(
        &scores[1]
            .iter()
            .map(|token| token.log_prob)
            .collect::<Vec<_>>(),
        &LOG_PROBS,
        tolerance,
    );
    assert_close(&scores[1][3].attention[..6], &ATTENTION, tolerance);
    let beyond_source = &scores[0][0].attention[other.len()..];
    assert!(beyond_source.iter().all(|&weight| weight == 0.0));
}

/// The whole pipeline, with a beam, against the CPU kernels.
pub async fn translates_like_the_cpu(device: &Device) {
    let translate = async |device: &Device| {
        let options = Options {
            beam: 2,
            gate: Gate::Warn,
            ..Options::default()
        };
        Pipeline::new(model(Precision::F32, device))
            .run("Go. We sing.".into(), options)
            .await
            .unwrap()
    };
    let (actual, expected) = (translate(device).await, translate(&Device::flex()).await);
    assert_eq!((actual.text, actual.sentences.len()), (expected.text, 2));
    for (actual, expected) in actual.sentences.iter().zip(&expected.sentences) {
        let [actual, expected] =
            [actual, expected].map(|it| [it.q_hat.unwrap(), it.log_prob.unwrap()]);
        assert_close(&actual, &expected, 1e-3);
    }
}
