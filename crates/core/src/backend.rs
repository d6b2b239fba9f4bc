//! The operations that make the modules fast.
//!
//! On the CPU each is a kernel behind a Burn backend extension. On any other device it is made
//! of Burn's own operations.

mod attention;
mod extension;
#[cfg(feature = "wgpu")]
mod gpu;
mod ranking;
mod recurrence;

use burn::backend::{Dispatch, DispatchDevice};
use burn::tensor::{Device, IndexingUpdateOp, Int, Tensor, TensorData};
use qhat_kernels::{ColumnMatrix, PackedMatrix};

use crate::{Error, Result};
pub use attention::AttentionPlan;
use extension::Kernels;
#[cfg(feature = "wgpu")]
pub use gpu::Gpu;
pub use qhat_kernels::{HALVED_RUN, Window};
pub use ranking::{Ranking, Rankings};
#[cfg(feature = "train")]
pub use recurrence::SharedMatrix;
pub use recurrence::{lstm_cell, squash};

/// Added to the score of a key that a query may not see.
pub const MASKED: f32 = -1e30;

/// Whether the kernels run on this device. They have no gradients.
pub fn has_kernels(device: &Device) -> bool {
    is_flex(device) && !device.is_autodiff()
}

/// Whether this is the CPU, with gradients or without.
pub fn is_flex(device: &Device) -> bool {
    matches!(
        device.clone().without_autodiff().as_dispatch(),
        DispatchDevice::Flex(_)
    )
}

/// `[rows, inputs]` to `[rows, outputs]`, on a device that [has the kernels](has_kernels).
pub fn packed_product(input: Tensor<2>, weights: &PackedMatrix) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::packed_product(input.into_dispatch(), weights))
}

/// The same, for inputs that are nearly all zero.
pub fn sparse_product(input: Tensor<2>, weights: &ColumnMatrix) -> Tensor<2> {
    Tensor::from_dispatch(Dispatch::sparse_product(input.into_dispatch(), weights))
}

/// Divides each row by its root mean square, and multiplies it by `gain`.
pub fn rms_norm(input: Tensor<2>, gain: Tensor<1>, epsilon: f32) -> Tensor<2> {
    if has_kernels(&input.device()) {
        let (input, gain) = (input.into_dispatch(), gain.into_dispatch());
        return Tensor::from_dispatch(Dispatch::rms_norm_rows(input, gain, epsilon));
    }
    let root_mean_square = (input.clone().square().mean_dim(1) + epsilon).sqrt();
    input / root_mean_square * gain.unsqueeze()
}

/// Overwrites the given rows of `pool` with those of `values`, in place if nothing else holds it.
///
/// With the kernels, a pool may be half as wide as the values, and then keeps 16 bits of each.
pub fn write_rows(pool: Tensor<2>, rows: &[u32], values: Tensor<2>) -> Tensor<2> {
    let device = pool.device();
    if has_kernels(&device) {
        let (pool, values) = (pool.into_dispatch(), values.into_dispatch());
        return Tensor::from_dispatch(Dispatch::write_rows(pool, rows, values));
    }
    let rows = indices(rows.iter().map(|&row| row as usize), &device);
    pool.select_assign(0, rows, values, IndexingUpdateOp::Assign)
}

/// Indices for `select` and its kin.
pub fn indices(values: impl IntoIterator<Item = usize>, device: &Device) -> Tensor<1, Int> {
    let values: Vec<i32> = values.into_iter().map(|value| value as i32).collect();
    let shape = [values.len()];
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// A tensor of row-major `values`.
pub fn floats<const D: usize>(values: Vec<f32>, shape: [usize; D], device: &Device) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Reads a tensor back, row-major. Browsers allow only asynchronous reads from a GPU.
pub async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>> {
    let data = tensor.into_data_async().await.map_err(device_error)?;
    let values: Vec<f32> = data.try_into_vec().map_err(device_error)?;
    if values.iter().all(|value| value.is_finite()) {
        Ok(values)
    } else {
        Err(Error::NotFinite)
    }
}

fn device_error(cause: impl ToString) -> Error {
    Error::Device(cause.to_string())
}
