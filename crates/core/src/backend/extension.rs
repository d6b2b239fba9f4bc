//! The Burn backend extension that hands flex tensors to `qhat-kernels`.

use burn::backend::tensor::FloatTensor;
use burn::backend::{Backend, backend_extension};
use burn::tensor::TensorData;
use burn_flex::{Flex, FlexTensor};
use qhat_kernels::{
    Attention, ColumnMatrix, InstructionSet, PackedMatrix, RANKING_HEADER, Rows, Screen, halve,
};

use super::AttentionPlan;

#[backend_extension(Flex)]
pub trait Kernels: Backend {
    fn packed_product(input: FloatTensor<Self>, weights: &PackedMatrix) -> FloatTensor<Self>;

    fn sparse_product(input: FloatTensor<Self>, weights: &ColumnMatrix) -> FloatTensor<Self>;

    fn rms_norm_rows(
        input: FloatTensor<Self>,
        gain: FloatTensor<Self>,
        epsilon: f32,
    ) -> FloatTensor<Self>;

    fn write_rows(
        pool: FloatTensor<Self>,
        rows: &[u32],
        values: FloatTensor<Self>,
    ) -> FloatTensor<Self>;

    fn attend(
        queries: FloatTensor<Self>,
        memory: FloatTensor<Self>,
        plan: &AttentionPlan,
    ) -> FloatTensor<Self>;

    fn attention_weights(
        queries: FloatTensor<Self>,
        memory: FloatTensor<Self>,
        plan: &AttentionPlan,
    ) -> FloatTensor<Self>;

    fn rank_rows(logits: FloatTensor<Self>, best: usize) -> FloatTensor<Self>;

    fn rank_screened(
        input: FloatTensor<Self>,
        weights: &PackedMatrix,
        screen: &Screen,
        best: usize,
    ) -> FloatTensor<Self>;
}

impl Kernels for Flex {
    fn packed_product(input: FlexTensor, weights: &PackedMatrix) -> FlexTensor {
        let product = InstructionSet::best().multiply(dense(&input.to_contiguous()), weights);
        matrix(product, weights.shape()[0])
    }

    fn sparse_product(input: FlexTensor, weights: &ColumnMatrix) -> FlexTensor {
        let product = weights.multiply(dense(&input.to_contiguous()));
        matrix(product, weights.shape()[0])
    }

    fn rms_norm_rows(input: FlexTensor, gain: FlexTensor, epsilon: f32) -> FlexTensor {
        let (input, gain) = (input.to_contiguous(), gain.to_contiguous());
        matrix(
            qhat_kernels::rms_norm(dense(&input), dense(&gain), epsilon),
            width(&input),
        )
    }

    fn write_rows(mut pool: FlexTensor, rows: &[u32], values: FlexTensor) -> FlexTensor {
        assert!(pool.is_contiguous() && pool.layout().start_offset() == 0);
        let (stored, given) = (width(&pool), width(&values));
        let (cells, values) = (pool.storage_mut::<f32>(), strided(&values));
        for (&row, values) in rows.iter().zip(values.values.chunks(values.stride)) {
            let cells = &mut cells[row as usize * stored..][..stored];
            match stored == given {
                true => cells.copy_from_slice(&values[..given]),
                false => halve(&values[..given], cells),
            }
        }
        pool
    }

    fn attend(queries: FlexTensor, memory: FlexTensor, plan: &AttentionPlan) -> FlexTensor {
        matrix(
            attention(&queries, &memory, plan).run(&plan.windows),
            width(&queries),
        )
    }

    fn attention_weights(
        queries: FlexTensor,
        memory: FlexTensor,
        plan: &AttentionPlan,
    ) -> FlexTensor {
        let weights = attention(&queries, &memory, plan).mean_weights(&plan.windows);
        let most_keys = weights.len() / queries.layout().shape()[0];
        matrix(weights, most_keys)
    }

    fn rank_rows(logits: FlexTensor, best: usize) -> FlexTensor {
        let rankings = qhat_kernels::rank(dense(&logits.to_contiguous()), width(&logits), best);
        matrix(rankings, RANKING_HEADER + 2 * best)
    }

    fn rank_screened(
        input: FlexTensor,
        weights: &PackedMatrix,
        screen: &Screen,
        best: usize,
    ) -> FlexTensor {
        let input = input.to_contiguous();
        let rankings = InstructionSet::best().rank(dense(&input), weights, screen, best);
        matrix(rankings, RANKING_HEADER + 2 * best)
    }
}

fn attention<'a>(
    queries: &'a FlexTensor,
    memory: &'a FlexTensor,
    plan: &'a AttentionPlan,
) -> Attention<'a> {
    let (width, stored, keys) = (width(queries), width(memory) / 2, strided(memory));
    Attention {
        queries: strided(queries),
        keys,
        values: Rows {
            values: &keys.values[stored..],
            ..keys
        },
        halved: stored < width,
        heads: plan.heads,
        head_size: width / plan.heads,
        bias: plan.bias.as_deref(),
        causal: plan.causal,
    }
}

pub(super) fn width(matrix: &FlexTensor) -> usize {
    matrix.layout().shape()[1]
}

pub(super) fn dense(tensor: &FlexTensor) -> &[f32] {
    tensor.as_slice().expect("a contiguous tensor of f32")
}

/// Views a matrix, or a range of its columns, with no copy.
fn strided(matrix: &FlexTensor) -> Rows<'_> {
    let layout = matrix.layout();
    assert!(layout.has_contiguous_inner());
    let values = &matrix.storage()[layout.start_offset()..];
    Rows {
        values,
        stride: layout.strides()[0] as usize,
    }
}

pub(super) fn matrix(values: Vec<f32>, width: usize) -> FlexTensor {
    let shape = [values.len() / width, width];
    FlexTensor::from_data(TensorData::new(values, shape))
}
