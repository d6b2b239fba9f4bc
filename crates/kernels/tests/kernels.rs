//! Each kernel against its definition, on seeded inputs of awkward sizes.

use fastrand::Rng;
use qhat_kernels::{Attention, InstructionSet, PackedMatrix, Rows, Window, rank, rms_norm};

fn floats(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| rng.f32() * 2.0 - 1.0).collect()
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[track_caller]
fn assert_close(actual: &[f32], expected: &[f32], tolerance: f32, case: &str) {
    assert_eq!(actual.len(), expected.len(), "{case}");
    for (at, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!(
            (actual - expected).abs() <= tolerance,
            "{case} at {at}: {actual} is not {expected}"
        );
    }
}

#[test]
fn every_instruction_set_multiplies_whole_numbers_exactly() {
    let mut rng = Rng::with_seed(1);
    let shapes = [
        (1, 1, 1),
        (17, 7, 7),
        (64, 64, 16),
        (130, 96, 32),
        (200, 130, 130),
    ];
    for (outputs, inputs, group) in shapes {
        let codes: Vec<i8> = (0..outputs * inputs).map(|_| rng.i8(-64..=63)).collect();
        let scales: Vec<f32> = (0..codes.len() / group)
            .map(|_| f32::from(rng.u8(1..=4)))
            .collect();
        let weights: Vec<f32> = (0..codes.len())
            .map(|at| f32::from(codes[at]) * scales[at / group])
            .collect();
        let packed = PackedMatrix::new(&codes, &scales, inputs, group);
        assert_eq!(
            (0..outputs)
                .flat_map(|row| packed.row(row))
                .collect::<Vec<_>>(),
            weights
        );

        for rows in (0..=13).chain([125]) {
            // A value of 127 in each group makes rounding lossless.
            let value = |at: usize| {
                if at.is_multiple_of(group) {
                    -127
                } else {
                    rng.i8(-127..=127)
                }
            };
            let input: Vec<f32> = (0..rows * inputs).map(value).map(f32::from).collect();
            let expected: Vec<f32> = input
                .chunks(inputs)
                .flat_map(|row| weights.chunks(inputs).map(|weights| dot(row, weights)))
                .collect();
            for set in InstructionSet::available() {
                let case = format!("{} on {rows} rows of {packed:?}", set.name());
                assert_close(&set.multiply(&input, &packed), &expected, 0.0, &case);
            }
        }
    }
}

#[test]
fn column_scales_apply_to_rows_and_products_alike() {
    let packed =
        PackedMatrix::new(&[3, -5], &[2.0], 2, 2).with_column_scales(Some(vec![0.125, 4.0]));
    assert_eq!(packed.row(0).collect::<Vec<_>>(), [0.75, -40.0]);
    // Rounded as they stand, the second input would be lost beside the first.
    assert_eq!(
        InstructionSet::best().multiply(&[1016.0, 0.25], &packed),
        [752.0]
    );
}

#[test]
fn the_largest_codes_do_not_saturate() {
    let packed = PackedMatrix::new(&[63; 2048], &[1.0], 2048, 2048);
    for set in InstructionSet::available() {
        for value in [127.0, -127.0, 0.0] {
            assert_eq!(
                set.multiply(&[value; 2048], &packed),
                [value * 63.0 * 2048.0],
                "{}",
                set.name()
            );
        }
    }
}

#[test]
fn inputs_round_to_the_nearest_step() {
    let packed = PackedMatrix::new(&[0, 1, 0, 0, 0, 1], &[1.0, 1.0], 3, 3);
    assert_eq!(
        InstructionSet::best().multiply(&[254.0, 3.2, -2.9], &packed),
        [4.0, -2.0]
    );
}

#[test]
fn attention_follows_its_windows_bias_and_causality() {
    let mut rng = Rng::with_seed(2);
    let (heads, reach) = (2, 2);
    let windows = [
        Window {
            queries: 3,
            keys: vec![8, 0, 5, 2, 7],
        },
        Window {
            queries: 1,
            keys: vec![3],
        },
    ];
    for (head_size, causal) in [(3, true), (64, false), (70, true)] {
        let width = heads * head_size;
        let [queries, keys, values] = [4, 9, 9].map(|rows| floats(&mut rng, rows * width));
        let bias = floats(&mut rng, (2 * reach as usize + 1) * heads);

        let mut expected = vec![0.0; queries.len()];
        for (query, (window, position)) in [(0, 2), (0, 3), (0, 4), (1, 0)].into_iter().enumerate()
        {
            let seen = windows[window]
                .keys
                .iter()
                .zip(0..)
                .filter(|&(_, at)| !causal || at <= position);
            for head in 0..heads {
                let part = |row: usize| {
                    row * width + head * head_size..row * width + (head + 1) * head_size
                };
                let share = |row: u32, at: i32| {
                    let bias = bias
                        [((at - position).clamp(-reach, reach) + reach) as usize * heads + head];
                    (dot(&queries[part(query)], &keys[part(row as usize)]) + bias).exp()
                };
                let total: f32 = seen.clone().map(|(&row, at)| share(row, at)).sum();
                for (&row, at) in seen.clone() {
                    for (sum, value) in expected[part(query)]
                        .iter_mut()
                        .zip(&values[part(row as usize)])
                    {
                        *sum += share(row, at) / total * value;
                    }
                }
            }
        }

        let [queries, keys, values] = [&queries, &keys, &values].map(|values| Rows {
            values,
            stride: width,
        });
        let attention = Attention {
            queries,
            keys,
            values,
            heads,
            head_size,
            bias: Some(&bias),
            causal,
        };
        assert_close(
            &attention.run(&windows),
            &expected,
            1e-5,
            &format!("head size {head_size}"),
        );
    }
}

#[test]
fn ranking_agrees_with_a_full_sort() {
    let mut rng = Rng::with_seed(3);
    for vocabulary in [3, 16, 37, 1000] {
        let logits: Vec<f32> = floats(&mut rng, vocabulary)
            .iter()
            .map(|x| (x * 30.0).round())
            .collect();
        let normaliser = logits.iter().map(|logit| logit.exp()).sum::<f32>().ln();
        let entropy = logits
            .iter()
            .map(|logit| (logit - normaliser).exp() * (normaliser - logit))
            .sum();
        let mut tokens: Vec<usize> = (0..vocabulary).collect();
        tokens.sort_by(|&a, &b| logits[b].total_cmp(&logits[a]));
        let mut expected = vec![normaliser, entropy];
        expected.extend(
            tokens[..3]
                .iter()
                .flat_map(|&token| [logits[token], token as f32]),
        );
        assert_close(
            &rank(&logits, vocabulary, 3),
            &expected,
            1e-4,
            &format!("{vocabulary} tokens"),
        );
    }
}

#[test]
fn rms_norm_scales_each_row_alone() {
    let normalised = rms_norm(&[1.0, 7.0, -2.0, 2.0], &[10.0, 1.0], 0.0);
    assert_close(&normalised, &[2.0, 1.4, -10.0, 1.0], 1e-6, "two rows");
}
