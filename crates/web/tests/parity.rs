//! The core's parity tests and the bindings, in a browser's worker.

#![cfg(all(target_arch = "wasm32", feature = "webgpu"))]

#[path = "../../core/tests/support/mod.rs"]
mod support;

use burn::tensor::Device;
use js_sys::{JSON, Reflect};
use qhat_core::backend::Gpu;
use qhat_core::bundle::Precision;
use support::families::{CHECKPOINTS, MARIAN_SHARED, T5_GATED};
use support::parity::{agrees_with_transformers, translates_like_the_cpu};
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_dedicated_worker);

#[wasm_bindgen_test]
async fn the_simd_kernels_agree() {
    agrees_with_transformers(&Device::flex(), Precision::F32, 1e-3).await;
    agrees_with_transformers(&Device::flex(), Precision::FINEST, 0.25).await;
    for checkpoint in CHECKPOINTS {
        checkpoint.agrees_with_transformers(&Device::flex()).await;
    }
}

#[wasm_bindgen_test]
async fn webgpu_agrees() {
    let device = Gpu::start().await.unwrap().device;
    agrees_with_transformers(&device, Precision::F32, 1e-3).await;
    translates_like_the_cpu(&device).await;
    // Between them, these have every operation.
    for checkpoint in [MARIAN_SHARED, T5_GATED] {
        checkpoint.agrees_with_transformers(&device).await;
    }
}

#[wasm_bindgen_test]
async fn an_error_carries_its_code_and_cause() {
    let outcome = qhat_web::Engine::create(b"<!doctype html>".into(), None).await;
    let error = JsValue::from(outcome.err().unwrap());
    let field = |name: &str| JSON::stringify(&Reflect::get(&error, &name.into()).unwrap()).unwrap();
    assert_eq!(field("code"), r#""invalid-model""#);
    assert!(field("message").includes("HTML page", 0));
}
