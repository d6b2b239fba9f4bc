use std::collections::BTreeMap;

use burn::tensor::Device;
use fastrand::Rng;
use pollster::block_on;
use qhat_core::Pipeline;
use qhat_core::bundle::Precision;
use qhat_core::pipeline::{Event, Gate, Offsets, Options, RequestId, Status, Translation, Verdict};

use crate::support::model;

fn pipeline() -> Pipeline {
    Pipeline::new(model(Precision::COMPACT, &Device::flex()))
}

fn run(pipeline: &mut Pipeline, text: &str, options: &Options) -> Translation {
    block_on(pipeline.run(text.into(), options.clone())).unwrap()
}

/// The results, in the order that they came, having checked them against the streamed sentences.
fn drain(pipeline: &mut Pipeline) -> Vec<(RequestId, Translation)> {
    let (mut results, mut streamed) = (vec![], BTreeMap::<_, Vec<_>>::new());
    while pipeline.pending() > 0 {
        for event in block_on(pipeline.step()).unwrap() {
            match event {
                Event::Sentence { id, sentence } => streamed.entry(id).or_default().push(sentence),
                Event::Done { id, result } => {
                    assert!(
                        result
                            .sentences
                            .ends_with(&streamed.remove(&id).unwrap_or_default())
                    );
                    results.push((id, result));
                }
            }
        }
    }
    results
}

#[test]
fn a_withheld_sentence_stays_as_written_and_costs_no_decoder_step() {
    let (mut pipeline, text) = (
        pipeline(),
        format!(
            "We sing.  {}and that is all.",
            "We walk, we talk, ".repeat(30)
        ),
    );
    let strict = Options {
        threshold: Some(1.0),
        ..Options::default()
    };
    let result = run(&mut pipeline, &text, &strict);
    assert_eq!(
        (&result.text, result.verdict, pipeline.decoder_steps()),
        (&text, Verdict::Poor, 0)
    );
    for sentence in &result.sentences {
        assert_eq!(
            (sentence.status, sentence.reasons[0].code),
            (Status::Withheld, "low-qhat")
        );
        assert_eq!(
            (&sentence.translation, sentence.log_prob, sentence.tokens),
            (&None, None, None)
        );
    }

    let warned = run(
        &mut pipeline,
        &text,
        &Options {
            gate: Gate::Warn,
            ..strict
        },
    );
    for (warned, withheld) in warned.sentences.iter().zip(&result.sentences) {
        assert_eq!(
            (warned.status, warned.verdict, warned.q_hat),
            (Status::Translated, Verdict::Poor, withheld.q_hat)
        );
    }
}

#[test]
fn the_threshold_parts_sentences_by_their_q_hat() {
    let (mut pipeline, text) = (pipeline(), "We sing. They are late. Come home now.");
    let assessed = run(
        &mut pipeline,
        text,
        &Options {
            assess_only: true,
            ..Options::default()
        },
    );
    assert_eq!(
        (assessed.text.as_str(), pipeline.decoder_steps()),
        (text, 0)
    );
    assert!(
        assessed
            .sentences
            .iter()
            .all(|sentence| sentence.status == Status::Assessed)
    );

    let highest = assessed
        .sentences
        .iter()
        .filter_map(|sentence| sentence.q_hat)
        .reduce(f32::max);
    let result = run(
        &mut pipeline,
        text,
        &Options {
            threshold: highest,
            ..Options::default()
        },
    );
    for sentence in result.sentences {
        assert_eq!(
            sentence.status == Status::Translated,
            sentence.q_hat == highest
        );
    }
}

#[test]
fn empty_input_gives_an_empty_result() {
    for text in ["", " \n"] {
        let expected = Translation {
            text: text.into(),
            verdict: Verdict::Good,
            sentences: vec![],
        };
        assert_eq!(run(&mut pipeline(), text, &Options::default()), expected);
    }
}

#[test]
fn a_result_does_not_depend_on_what_shares_its_batch() {
    let (mut rng, mut pipeline) = (Rng::with_seed(5), pipeline());
    let sentences = [
        "We sing. ",
        "Are they late again? ",
        "Go! ",
        "The river is wide here. ",
        "42 ",
    ];
    let mut request = || {
        let text: String = (0..rng.usize(..4))
            .map(|_| rng.choice(sentences).unwrap())
            .collect();
        (
            text,
            Options {
                beam: rng.usize(1..=4),
                cache: false,
                ..Options::default()
            },
        )
    };
    let requests: Vec<_> = (0..24).map(|_| request()).collect();
    let alone: Vec<_> = requests
        .iter()
        .map(|(text, options)| run(&mut pipeline, text, options))
        .collect();

    let ids = requests
        .into_iter()
        .map(|(text, options)| pipeline.submit(text, options).unwrap());
    let expected: BTreeMap<_, _> = ids.zip(alone).collect();
    assert_eq!(
        drain(&mut pipeline).into_iter().collect::<BTreeMap<_, _>>(),
        expected
    );
}

#[test]
fn an_edit_decodes_only_what_changed_and_gives_the_same_result() {
    let (mut fresh, mut warm, options) = (pipeline(), pipeline(), Options::default());
    run(&mut warm, "We sing. They are late.", &options);
    let steps = warm.decoder_steps();
    let edited = "They are late.  We sing.";
    assert_eq!(
        run(&mut warm, edited, &options),
        run(&mut fresh, edited, &options)
    );
    assert_eq!(warm.decoder_steps(), steps);

    for options in [
        Options {
            beam: 3,
            ..Options::default()
        },
        Options {
            threshold: Some(1.0),
            ..Options::default()
        },
    ] {
        assert_eq!(
            run(&mut warm, edited, &options),
            run(&mut pipeline(), edited, &options)
        );
    }
}

#[test]
fn a_short_request_overtakes_a_long_one() {
    let mut pipeline = pipeline();
    let long = pipeline
        .submit(
            "We sing. ".repeat(200),
            Options {
                cache: false,
                ..Options::default()
            },
        )
        .unwrap();
    block_on(pipeline.step()).unwrap();
    let short = pipeline
        .submit("We sing.".into(), Options::default())
        .unwrap();
    assert_eq!(
        drain(&mut pipeline)
            .iter()
            .map(|(id, _)| *id)
            .collect::<Vec<_>>(),
        [short, long]
    );
}

#[test]
fn cancelling_one_request_leaves_the_others_as_they_were() {
    let (mut pipeline, options) = (
        pipeline(),
        Options {
            beam: 3,
            cache: false,
            ..Options::default()
        },
    );
    let expected = run(&mut pipeline, "They are late.", &options);
    let cancelled = pipeline
        .submit("We sing. ".repeat(50), options.clone())
        .unwrap();
    let kept = pipeline.submit("They are late.".into(), options).unwrap();
    block_on(pipeline.step()).unwrap();
    pipeline.cancel(cancelled);
    assert_eq!(drain(&mut pipeline), [(kept, expected)]);
}

#[test]
fn offsets_count_bytes_or_utf16_units() {
    let spans = |offsets| {
        let result = run(
            &mut pipeline(),
            "We won 🎉 today. Café au lait.",
            &Options {
                offsets,
                ..Options::default()
            },
        );
        result
            .sentences
            .iter()
            .map(|sentence| (sentence.start, sentence.end))
            .collect::<Vec<_>>()
    };
    assert_eq!(spans(Offsets::Bytes), [(0, 18), (19, 33)]);
    assert_eq!(spans(Offsets::Utf16), [(0, 16), (17, 30)]);
}

#[test]
fn absurd_options_are_refused_by_name() {
    let cases = [
        (
            Options {
                beam: 0,
                ..Options::default()
            },
            "beam must be from 1 to 16, not 0",
        ),
        (
            Options {
                threshold: Some(f32::NAN),
                ..Options::default()
            },
            "threshold must be from 0 to 1, not NaN",
        ),
    ];
    for (options, message) in cases {
        assert_eq!(
            pipeline()
                .submit("Hello".into(), options)
                .unwrap_err()
                .to_string(),
            message
        );
    }
}
