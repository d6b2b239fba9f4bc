use burn::tensor::Device;
use pollster::block_on;
use qhat_core::bundle::Precision;

use crate::support::families::CHECKPOINTS;
use crate::support::parity::{agrees_with_transformers, translates_like_the_cpu};

fn check(device: &Device) {
    block_on(agrees_with_transformers(device, Precision::F32, 1e-3));
    block_on(agrees_with_transformers(device, Precision::FINEST, 0.25));
    block_on(translates_like_the_cpu(device));
    for checkpoint in CHECKPOINTS {
        block_on(checkpoint.agrees_with_transformers(device));
    }
    crate::lstm::agrees_with_pytorch(device);
    #[cfg(feature = "train")]
    crate::lstm::has_the_gradients_of_the_cpu(device);
}

#[test]
fn flex_agrees() {
    check(&Device::flex());
}

#[test]
#[cfg(feature = "ndarray")]
#[allow(deprecated)]
fn ndarray_agrees() {
    check(&Device::ndarray());
}

#[test]
#[cfg(feature = "wgpu")]
fn wgpu_agrees() {
    check(&block_on(qhat_core::backend::Gpu::start()).unwrap().device);
}
