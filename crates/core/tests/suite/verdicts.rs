use burn::tensor::Device;
use pollster::block_on;
use qhat_core::Pipeline;
use qhat_core::bundle::{Precision, import};
use qhat_core::pipeline::{Options, Sentence, Status, Verdict};
use qhat_core::quality::{Calibration, Evidence, Goal, Group, Outcome, Signals, Thresholds, Trace};

use crate::support::{load, tiny};

fn without_predictor(options: Options) -> Sentence {
    let bundle = import(&tiny::checkpoint(), None, Precision::COMPACT).unwrap();
    let mut pipeline = Pipeline::new(load(bundle.into_files(), &Device::flex()).unwrap());
    let result = block_on(pipeline.run("We sing.".into(), options));
    result.unwrap().sentences.remove(0)
}

fn has(sentence: &Sentence, code: &str) -> bool {
    sentence.reasons.iter().any(|reason| reason.code == code)
}

#[test]
fn with_no_predictor_an_assessment_promises_nothing() {
    let sentence = without_predictor(Options {
        assess_only: true,
        ..Options::default()
    });
    assert_eq!((sentence.q_hat, sentence.verdict), (None, Verdict::Check));
    assert!(has(&sentence, "no-predictor"));
}

#[test]
fn with_no_predictor_nothing_is_withheld_and_the_decoder_speaks_for_itself() {
    let sentence = without_predictor(Options {
        threshold: Some(1.0),
        ..Options::default()
    });
    assert_eq!(
        (sentence.q_hat, sentence.status),
        (None, Status::Translated)
    );
    let confidence = (sentence.log_prob.unwrap() / sentence.tokens.unwrap() as f32).exp();
    assert_eq!(sentence.quality, Some(confidence));
    assert!(has(&sentence, "low-confidence") && !has(&sentence, "no-predictor"));
}

/// q̂, `quality` and chrF rise together, and a check finds fault with every tenth.
fn outcomes() -> Vec<Outcome> {
    let trace = Trace {
        surprise: 0.0,
        entropy: 0.0,
        origin: 0,
    };
    let outcome = |at: usize| {
        let q_hat = at as f32 / 1000.0;
        let checked = if at % 10 == 9 {
            Verdict::Check
        } else {
            Verdict::Good
        };
        Outcome {
            q_hat,
            quality: q_hat,
            evidence: Evidence {
                is_short: at < 10,
                screened: Verdict::Good,
                checked,
                signals: Signals::new(q_hat, &[trace], 1, checked),
            },
            chrf: Some(at as f32 / 10.0),
        }
    };
    (0..1000).map(outcome).collect()
}

fn calibrate(goal: Goal) -> qhat_core::Result<(Thresholds, Calibration)> {
    Calibration::new(goal, &outcomes(), Thresholds::OPEN, 35.0)
}

#[test]
fn the_share_to_withhold_is_found_among_texts_that_are_not_short() {
    let goal = Goal::Shares {
        poor: 0.04,
        good: 0.75,
        doubtful: 0.5,
    };
    let (limits, meaning) = calibrate(goal).unwrap();
    assert_eq!(
        [
            limits.poor,
            limits.good,
            limits.quality,
            limits.poor_quality
        ],
        [0.05, 0.25, 0.5, 0.35]
    );
    let tallies = [meaning.good, meaning.check, meaning.poor];
    assert_eq!(tallies.map(|it| it.share), [0.45, 0.21, 0.34]);
    assert_eq!(meaning.translated.share, 0.96);
    assert_eq!(
        [meaning.good.bad_share, meaning.poor.bad_share],
        [Some(0.0), Some(1.0)]
    );
    assert!((meaning.poor.mean_chrf.unwrap() - 17.95).abs() < 1e-3);
}

#[test]
fn a_coverage_is_met_or_refused_with_the_most_that_there_can_be() {
    let coverage = |of, share| calibrate(Goal::Coverage { of, share });
    assert_eq!(
        coverage(Group::Translated, 0.75)
            .unwrap()
            .1
            .translated
            .share,
        0.75
    );
    assert_eq!(coverage(Group::Good, 0.5).unwrap().1.good.share, 0.5);
    let refusal = coverage(Group::Good, 0.95).unwrap_err().to_string();
    assert!(refusal.contains("at most 0.900"), "{refusal}");
}

#[test]
fn a_lenient_goal_for_good_withholds_what_was_withheld() {
    let earlier = Thresholds {
        poor: 0.4,
        good: 0.6,
        ..Thresholds::OPEN
    };
    let goal = Goal::BadShare {
        of: Group::Good,
        share: 0.9,
        confidence: 0.95,
    };
    let (limits, _) = Calibration::new(goal, &outcomes(), earlier, 35.0).unwrap();
    assert_eq!([limits.poor, limits.good], [0.4, 0.4]);
}

#[test]
fn a_bound_on_bad_translations_leaves_room_for_chance() {
    let bounded = |share| {
        calibrate(Goal::BadShare {
            of: Group::Translated,
            share,
            confidence: 0.95,
        })
    };
    // Of the best 75%, 13.3% are bad, which is too near the bound to be sure of.
    assert_eq!(bounded(0.15).unwrap().1.translated.share, 0.7);
    let refusal = bounded(0.001).unwrap_err().to_string();
    assert!(refusal.contains("no bound below 0.009"), "{refusal}");
}
