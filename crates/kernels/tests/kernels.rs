//! Each kernel against its definition, on seeded inputs of awkward sizes.

use fastrand::Rng;
use qhat_kernels::{
    Attention, ColumnMatrix, InstructionSet, PackedMatrix, Rows, Screen, Window, halve, rank,
    rms_norm,
};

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
    assert_eq!(packed.row(0), [0.75, -40.0]);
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
fn sums_in_sixteen_bits_stay_exact_when_inputs_line_up_with_weights() {
    for (weight, size) in (-64..=63)
        .step_by(7)
        .flat_map(|it| (1..=127).map(move |size| (it, size)))
    {
        let packed = PackedMatrix::new(&[weight; 260], &[1.0], 260, 260);
        let mut input = [size as f32; 260];
        input[259] = 127.0;
        let expected = f32::from(weight) * input.iter().sum::<f32>();
        for set in InstructionSet::available() {
            let case = format!("{} on {weight} and {size}", set.name());
            assert_eq!(set.multiply(&input, &packed), [expected], "{case}");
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
fn skipping_zeros_gives_the_bits_of_the_dense_product() {
    let mut rng = Rng::with_seed(4);
    for (outputs, inputs) in [(1, 1), (17, 7), (64, 256), (130, 130)] {
        let codes: Vec<i8> = (0..outputs * inputs).map(|_| rng.i8(-64..=63)).collect();
        let packed = PackedMatrix::new(&codes, &floats(&mut rng, outputs), inputs, inputs);
        let columns = ColumnMatrix::new(&packed).unwrap();
        assert!(columns.row(outputs - 1).eq(packed.row(outputs - 1)));
        for density in [0.0, 0.05, 1.0] {
            let mut input = floats(&mut rng, 3 * inputs);
            input
                .iter_mut()
                .for_each(|x| *x *= f32::from(rng.f32() < density));
            let dense = InstructionSet::best().multiply(&input, &packed);
            assert_eq!(columns.multiply(&input), dense, "{packed:?} at {density}");
        }
    }
    let extreme = ColumnMatrix::new(&PackedMatrix::new(&[-64; 8], &[1.0], 8, 8)).unwrap();
    assert_eq!(extreme.multiply(&[-127.0; 8]), [8.0 * 64.0 * 127.0]);
}

/// `[outputs, 32]`. All but the first `strong` columns are a fifteenth as large.
fn output_layer(rng: &mut Rng, outputs: usize, strong: usize) -> PackedMatrix {
    let code = |at: usize| {
        if at % 32 < strong {
            rng.i8(-60..=60)
        } else {
            rng.i8(-4..=4)
        }
    };
    let codes: Vec<i8> = (0..outputs * 32).map(code).collect();
    PackedMatrix::new(&codes, &vec![0.1; outputs], 32, 32)
}

#[test]
fn a_screen_keeps_the_best_logits_and_nearly_the_distribution() {
    let mut rng = Rng::with_seed(5);
    let outputs = 9003;
    let weights = output_layer(&mut rng, outputs, 12);
    let [reducer, directions] = Screen::factors(&weights, &[1.0; 32], 12)
        .unwrap()
        .map(|factor| {
            let codes: Vec<i8> = factor.iter().map(|x| (x * 60.0).round() as i8).collect();
            PackedMatrix::new(&codes, &[1.0 / 60.0; 12], 32, 32)
        });
    let screen = Screen::new(&weights, reducer.into(), &directions);
    // Sharp rows, a flat one, and one whose best output is in the last, partial panel.
    let mut input = floats(&mut rng, 6 * 32);
    input.extend([0.0; 32]);
    input.extend(weights.row(outputs - 1));
    let exact = rank(
        &InstructionSet::best().multiply(&input, &weights),
        outputs,
        3,
    );

    for set in InstructionSet::available() {
        let screened = set.rank(&input, &weights, &screen, 3);
        for (row, (screened, exact)) in screened.chunks(8).zip(exact.chunks(8)).enumerate() {
            assert_close(&screened[..2], &exact[..2], 0.02, set.name());
            assert_eq!(screened[2..], exact[2..], "{}", set.name());
            let alone = set.rank(&input[row * 32..][..32], &weights, &screen, 3);
            assert_eq!(alone, screened);
        }
        assert!(!set.rank(&[f32::INFINITY; 32], &weights, &screen, 3)[0].is_finite());
    }
}

#[test]
fn weights_that_vary_in_every_direction_get_no_screen() {
    let weights = output_layer(&mut Rng::with_seed(6), 2000, 32);
    assert!(Screen::factors(&weights, &[1.0; 32], 12).is_none());
}

#[test]
fn halved_keys_and_values_act_as_their_nearest_16_bits() {
    let mut rng = Rng::with_seed(7);
    let (queries, memory) = (floats(&mut rng, 128), floats(&mut rng, 5 * 128));
    let mut halved = vec![0.0; 5 * 64];
    halve(&memory, &mut halved);
    let nearest = |value: &f32| {
        let step = (value.abs().log2().floor() - 7.0).exp2();
        (value / step).round() * step
    };
    let rounded: Vec<f32> = memory.iter().map(nearest).collect();
    let [actual, expected] = [(&halved, 64), (&rounded, 128)].map(|(values, stride)| {
        let attention = Attention {
            queries: Rows {
                values: &queries,
                stride: 128,
            },
            keys: Rows { values, stride },
            values: Rows { values, stride },
            halved: stride == 64,
            heads: 2,
            head_size: 64,
            bias: None,
            causal: false,
        };
        attention.run(&[Window {
            queries: 1,
            keys: vec![4, 0, 1, 3, 2],
        }])
    });
    assert_close(&actual, &expected, 1e-6, "five keys");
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
            halved: false,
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
