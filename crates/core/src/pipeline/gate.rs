//! What q̂ says of a sentence before decoding, and `quality` after it.

use qhat_text::{Finding, Prepared, Verdict};

use super::attempt::Attempt;
use super::{Options, words};
use crate::Model;
use crate::quality::{Forecast, Thresholds};

/// For a translator with no predictor, whose `quality` is its own confidence.
const UNFITTED: Thresholds = Thresholds {
    quality: 0.6,
    ..Thresholds::OPEN
};

/// Nothing, for a sentence that q̂ calls `good`. There is a forecast for each part, or none at all.
pub(super) fn before_decoding(
    prepared: &Prepared,
    forecasts: &[Forecast],
    options: &Options,
    model: &Model,
) -> Vec<Finding> {
    let Some(q_hat) = Forecast::of_parts(forecasts) else {
        // A translation gets its verdict from the decoder's confidence instead.
        let message = "This model cannot predict its quality in this language.";
        let unknown = about_all("no-predictor", Verdict::Check, message);
        return Vec::from_iter(options.assess_only.then_some(unknown));
    };
    let mut limits = thresholds(model);
    if let Some(poor) = options.threshold {
        (limits.poor, limits.spares_short) = (poor, false);
    }
    let is_short = Thresholds::is_short(prepared.parts());
    let verdict = limits.before_decoding(q_hat, is_short);
    let (code, message) = match verdict {
        Verdict::Good => return vec![],
        Verdict::Check if is_short => (
            "middling-qhat",
            "With so few words, the translator may pick another meaning.",
        ),
        Verdict::Check => (
            "middling-qhat",
            "This is fairly hard for the translator, so it may make mistakes.",
        ),
        Verdict::Poor => (
            "low-qhat",
            "The translator is likely to get this wrong. Try plainer words, in a whole sentence.",
        ),
    };
    let words = words::hardest(prepared, forecasts, &model.setup(&options.terms), model);
    let words = words.into_iter().map(|word| Finding {
        message: format!("“{}” is hard to translate: try another word.", word.text),
        span: Some(word.span),
        code,
        verdict,
    });
    let sentence = about_all(code, verdict, message);
    [sentence].into_iter().chain(words).collect()
}

/// A sentence about which q̂ had `doubts` gets its least certain words whatever its quality.
pub(super) fn after_decoding(
    attempt: &Attempt,
    quality: f32,
    is_short: bool,
    doubts: &[Finding],
    options: &Options,
    model: &Model,
) -> Vec<Finding> {
    let verdict = thresholds(model).after_decoding(quality, is_short);
    let is_low = verdict != Verdict::Good;
    // A predictor from before calibration keeps the reasons that it had.
    let is_calibrated = (model.predictor.iter()).any(|it| it.record.calibration.is_some());
    if !(is_low || !doubts.is_empty() && is_calibrated) {
        return vec![];
    }
    let message = "The translator was unsure of this translation.";
    let sentence = is_low.then(|| about_all("low-confidence", verdict, message));
    let words = words::least_certain(attempt, &model.setup(&options.terms), model);
    let words = words.into_iter().map(|word| Finding {
        code: "uncertain-word",
        message: format!("The translator was unsure of “{}”.", word.text),
        span: Some(word.span),
        verdict: Verdict::Check,
    });
    sentence.into_iter().chain(words).collect()
}

fn thresholds(model: &Model) -> Thresholds {
    (model.predictor.as_ref()).map_or(UNFITTED, |predictor| predictor.record.thresholds)
}

fn about_all(code: &'static str, verdict: Verdict, message: &str) -> Finding {
    Finding {
        code,
        message: message.into(),
        span: None,
        verdict,
    }
}
