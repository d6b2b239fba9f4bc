//! What q̂ says of a sentence.

use qhat_text::{Finding, Verdict};

use crate::Model;

/// Nothing, for a sentence that q̂ calls `good`. `threshold` replaces the model's limit for `poor`.
pub(super) fn judge(q_hat: Option<f32>, threshold: Option<f32>, model: &Model) -> Option<Finding> {
    let (code, verdict, message) = match q_hat.zip(model.predictor.as_ref()) {
        None => (
            "no-predictor",
            Verdict::Check,
            "This model cannot predict its quality in this language.",
        ),
        Some((q_hat, (_, limits))) if q_hat < threshold.unwrap_or(limits.poor) => (
            "low-qhat",
            Verdict::Poor,
            "The translator is likely to get this sentence wrong. Try plainer words or a complete, simple sentence.",
        ),
        Some((q_hat, (_, limits))) if q_hat < limits.good => (
            "middling-qhat",
            Verdict::Check,
            "This sentence is fairly hard for the translator, so it may make mistakes.",
        ),
        Some(_) => return None,
    };
    Some(Finding {
        code,
        message: message.into(),
        span: None,
        verdict,
    })
}
