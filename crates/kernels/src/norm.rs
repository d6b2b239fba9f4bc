//! Root-mean-square normalisation.

use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

/// Divides each row of `input` by its root mean square, and multiplies it by `gain`.
pub fn rms_norm(input: &[f32], gain: &[f32], epsilon: f32) -> Vec<f32> {
    let mut output = Vec::with_capacity(input.len());
    for row in input.chunks_exact(gain.len()) {
        let mean_square = SumSquare::new(row).dispatch() / row.len() as f32;
        let inverse = (mean_square + epsilon).sqrt().recip();
        output.extend(
            row.iter()
                .zip(gain)
                .map(|(value, gain)| value * inverse * gain),
        );
    }
    output
}
