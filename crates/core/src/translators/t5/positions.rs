//! T5's relative positions: a learned bias on attention scores, for buckets of distance.

use std::sync::Arc;

use super::T5Config;
use crate::Result;
use crate::bundle::TensorSource;

#[derive(Clone, Copy)]
pub(super) enum Stack {
    Encoder,
    Decoder,
}

/// The bias for each distance, as [`crate::backend::AttentionPlan::with_bias`] takes it.
pub(super) fn load_bias(
    config: &T5Config,
    source: &mut dyn TensorSource,
    stack: Stack,
) -> Result<Arc<[f32]>> {
    let prefix = match stack {
        Stack::Encoder => "encoder",
        Stack::Decoder => "decoder",
    };
    let name = format!("{prefix}.block.0.layer.0.SelfAttention.relative_attention_bias.weight");
    let heads = config.num_heads;
    let table = source.values(&name, &[config.relative_attention_num_buckets, heads])?;
    let reach = config.relative_attention_max_distance as isize;
    let rows =
        (-reach..=reach).map(|distance| &table[bucket(config, stack, distance) * heads..][..heads]);
    Ok(rows.flatten().copied().collect())
}

/// `distance` is the key's position less the query's.
fn bucket(config: &T5Config, stack: Stack, distance: isize) -> usize {
    let all = config.relative_attention_num_buckets;
    let (first, buckets, distance) = match stack {
        Stack::Encoder if distance > 0 => (all / 2, all / 2, distance),
        Stack::Encoder => (0, all / 2, -distance),
        Stack::Decoder => (0, all, (-distance).max(0)),
    };
    let (distance, exact) = (distance as usize, buckets / 2);
    if distance < exact {
        return first + distance;
    }
    let growth = |distance: usize| (distance as f64 / exact as f64).ln();
    let share = growth(distance) / growth(config.relative_attention_max_distance);
    // Some distances fall exactly on an edge, where rounding must not choose the lower bucket.
    let far = (share * (buckets - exact) as f64 + 1e-9) as usize;
    first + (exact + far).min(buckets - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `T5Attention._relative_position_bucket(torch.tensor(distances), bidirectional=...)`
    #[test]
    fn buckets_match_transformers_on_their_edges() {
        let distances = [
            -128, -64, -63, -32, -31, -16, -15, -8, 0, 1, 15, 16, 32, 64, 128,
        ];
        let buckets =
            |stack| distances.map(|distance| bucket(&T5Config::default(), stack, distance));
        assert_eq!(
            buckets(Stack::Encoder),
            [15, 14, 13, 12, 11, 10, 9, 8, 0, 17, 25, 26, 28, 30, 31]
        );
        assert_eq!(
            buckets(Stack::Decoder),
            [31, 26, 26, 21, 21, 16, 15, 8, 0, 0, 0, 0, 0, 0, 0]
        );
    }
}
