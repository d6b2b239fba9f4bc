//! Attention over a batch of sentences that lie end to end, with no padding.

use std::cell::OnceCell;
use std::sync::Arc;

use burn::backend::Dispatch;
use burn::tensor::activation::softmax;
use burn::tensor::{Device, Int, Tensor};

use super::{Kernels, MASKED, Window, floats, has_kernels, indices};

/// Keys are padded to a multiple of this, so that a GPU meets few shapes to compile for.
const KEY_STEP: usize = 16;

/// Which keys each query of a batch attends to. One plan serves every layer.
pub struct AttentionPlan {
    pub(super) windows: Vec<Window>,
    pub(super) heads: usize,
    pub(super) bias: Option<Arc<[f32]>>,
    pub(super) causal: bool,
    padded: OnceCell<Padded>,
}

impl AttentionPlan {
    pub fn new(windows: Vec<Window>, heads: usize) -> Self {
        Self {
            windows,
            heads,
            bias: None,
            causal: false,
            padded: OnceCell::new(),
        }
    }

    /// Adds `[2 * reach + 1, heads]` to the scores, by the key's position less the query's.
    pub fn with_bias(self, bias: Arc<[f32]>) -> Self {
        Self {
            bias: Some(bias),
            ..self
        }
    }

    /// Hides later positions from each query.
    pub fn causal(self) -> Self {
        Self {
            causal: true,
            ..self
        }
    }

    /// - `queries`: `[queries, width]`, in the order of the windows
    /// - `memory`: `[rows, 2 * width]`, a key and then a value in each row, or
    ///   [half as wide](super::write_rows)
    /// - output: `[queries, width]`
    pub fn attend(&self, queries: Tensor<2>, memory: Tensor<2>) -> Tensor<2> {
        let device = queries.device();
        if has_kernels(&device) {
            let (queries, memory) = (queries.into_dispatch(), memory.into_dispatch());
            return Tensor::from_dispatch(Dispatch::attend(queries, memory, self));
        }
        let (padded, [_, width]) = (self.padded(&device), queries.dims());
        let memory = memory.select(0, padded.keys.clone());
        let values = self.by_head(memory.clone().narrow(1, width, width));
        let mixed = self.weights_by_head(queries, memory).matmul(values);
        mixed
            .swap_dims(1, 2)
            .reshape([-1, width as i32])
            .select(0, padded.real.clone())
    }

    /// The heads' mean weight on each key: `[queries, at least the most keys]`.
    pub fn weights(&self, queries: Tensor<2>, memory: Tensor<2>) -> Tensor<2> {
        let device = queries.device();
        if has_kernels(&device) {
            let (queries, memory) = (queries.into_dispatch(), memory.into_dispatch());
            return Tensor::from_dispatch(Dispatch::attention_weights(queries, memory, self));
        }
        let padded = self.padded(&device);
        let weights = self.weights_by_head(queries, memory.select(0, padded.keys.clone()));
        weights
            .mean_dim(1)
            .flatten::<2>(0, 2)
            .select(0, padded.real.clone())
    }

    fn padded(&self, device: &Device) -> &Padded {
        self.padded.get_or_init(|| Padded::new(self, device))
    }

    /// Given padded memory: `[windows, heads, most queries, most keys]`.
    fn weights_by_head(&self, queries: Tensor<2>, memory: Tensor<2>) -> Tensor<4> {
        let (padded, [_, width]) = (self.padded(&queries.device()), queries.dims());
        let queries = self.by_head(queries.select(0, padded.queries.clone()));
        let keys = self.by_head(memory.narrow(1, 0, width));
        softmax(
            queries.matmul(keys.swap_dims(2, 3)) + padded.bias.clone(),
            3,
        )
    }

    /// `[windows * length, width]` to `[windows, heads, length, head size]`
    fn by_head(&self, rows: Tensor<2>) -> Tensor<4> {
        let ([count, width], windows) = (rows.dims(), self.windows.len());
        rows.reshape([windows, count / windows, self.heads, width / self.heads])
            .swap_dims(1, 2)
    }

    /// What is added to a score, for a query that stands at `position`.
    fn score_offset(&self, head: usize, position: isize, key: usize) -> f32 {
        let distance = key as isize - position;
        if self.causal && distance > 0 {
            return MASKED;
        }
        self.bias.as_ref().map_or(0.0, |table| {
            let reach = (table.len() / self.heads / 2) as isize;
            table[(distance.clamp(-reach, reach) + reach) as usize * self.heads + head]
        })
    }
}

/// The plan as rectangles, for a device that multiplies whole batches.
struct Padded {
    /// `[windows * most queries]`
    queries: Tensor<1, Int>,
    /// `[windows * most keys]`
    keys: Tensor<1, Int>,
    /// `[windows, heads, most queries, most keys]`
    bias: Tensor<4>,
    /// The places in `queries` that are not padding.
    real: Tensor<1, Int>,
}

impl Padded {
    fn new(plan: &AttentionPlan, device: &Device) -> Self {
        let most = |size: fn(&Window) -> usize| plan.windows.iter().map(size).fold(1, usize::max);
        let height = most(|window| window.queries);
        let length = most(|window| window.keys.len()).next_multiple_of(KEY_STEP);
        let (mut queries, mut keys, mut bias, mut real) = (vec![], vec![], vec![], vec![]);
        for window in &plan.windows {
            let (first, count) = (real.len(), window.keys.len());
            real.extend(queries.len()..queries.len() + window.queries);
            queries.extend((0..height).map(|query| first + query.min(window.queries - 1)));
            keys.extend((0..length).map(|key| window.keys[key.min(count - 1)] as usize));
            for head in 0..plan.heads {
                for query in 0..height {
                    let position = (count + query) as isize - window.queries as isize;
                    bias.extend((0..count).map(|key| plan.score_offset(head, position, key)));
                    bias.extend((count..length).map(|_| MASKED));
                }
            }
        }
        Self {
            queries: indices(queries, device),
            keys: indices(keys, device),
            bias: floats(
                bias,
                [plan.windows.len(), plan.heads, height, length],
                device,
            ),
            real: indices(real, device),
        }
    }
}
