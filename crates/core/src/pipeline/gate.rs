//! What q̂ says of a sentence.

use qhat_text::{Finding, Verdict};

use crate::Model;

/// In a shorter text, such as a label or a greeting, q is low whenever the reference opens with a
/// synonym. That is no reason to withhold it.
const MIN_CHARACTERS: usize = 24;

/// Nothing, for a sentence that q̂ calls `good`. `threshold` replaces the model's limit for `poor`.
pub(super) fn judge(
    parts: &[String],
    q_hat: Option<f32>,
    threshold: Option<f32>,
    model: &Model,
) -> Option<Finding> {
    let finding = |code, verdict, message: &str| {
        Some(Finding {
            code,
            message: message.into(),
            span: None,
            verdict,
        })
    };
    let Some((q_hat, (_, limits))) = q_hat.zip(model.predictor.as_ref()) else {
        return finding(
            "no-predictor",
            Verdict::Check,
            "This model cannot predict its quality in this language.",
        );
    };
    let is_short = parts.iter().map(|part| part.chars().count()).sum::<usize>() < MIN_CHARACTERS;
    if q_hat < threshold.unwrap_or(if is_short { 0.0 } else { limits.poor }) {
        finding(
            "low-qhat",
            Verdict::Poor,
            "The translator is likely to get this wrong. Try plainer words, in a whole sentence.",
        )
    } else if q_hat >= limits.good {
        None
    } else if is_short {
        finding(
            "middling-qhat",
            Verdict::Check,
            "With so few words, the translator may pick another meaning.",
        )
    } else {
        finding(
            "middling-qhat",
            Verdict::Check,
            "This is fairly hard for the translator, so it may make mistakes.",
        )
    }
}
