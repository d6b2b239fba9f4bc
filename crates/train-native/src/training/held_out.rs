//! Translates held-out lines, to fit `quality` and choose the thresholds.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use qhat_core::Model;
use qhat_core::bundle::TensorReader;
use qhat_core::metrics::Chrf;
use qhat_core::pipeline::{Format, Gate, Options, Sentence, Translation};
use qhat_core::quality::{Calibration, Combiner, Outcome, Predictor, PredictorRecord, Thresholds};

use super::{Line, Run};
use crate::progress::{self, note};
use crate::store::write_atomically;
use crate::stream;

/// With fewer sentences, hardly any lie below the limit for `poor`.
pub const FEWEST_TO_CALIBRATE: usize = 50;
/// With fewer sentences, a combiner would be worse than the decoder's own confidence.
const FEWEST_TO_COMBINE: usize = 200;

/// Completes the record of a predictor that has just been trained.
pub(super) fn calibrate(
    run: &Run,
    mut record: PredictorRecord,
    tensors: &[u8],
    lines: &[Line],
) -> Result<PredictorRecord> {
    save(lines, run.folder)?;
    let mut model = run.model.clone();
    let mut tensors = TensorReader::new("the predictor", tensors, &model.device)?;
    let predictor = Predictor::load(record.clone(), model.encoder.widths(), &mut tensors)?;
    model.predictor = Some(Arc::new(predictor));
    let mut outcomes = outcomes(lines, &model)?;

    let scored = |it: &Outcome| Some((it.evidence.signals, f64::from(it.chrf?) / 100.0));
    let scored: Vec<_> = outcomes.iter().filter_map(scored).collect();
    if scored.len() >= FEWEST_TO_COMBINE {
        let combiner = record.combiner.insert(Combiner::fit(scored));
        (outcomes.iter_mut()).for_each(|it| it.quality = combiner.quality(&it.evidence.signals));
    }
    let goal = run.config.goal();
    let (thresholds, calibration) =
        Calibration::new(goal, &outcomes, record.thresholds, Calibration::BAD_CHRF)?;
    note(describe(&thresholds, &calibration));
    if outcomes.len() < FEWEST_TO_CALIBRATE {
        note(
            "warning: so few held-out sentences give thresholds that mean little; use more pairs, or `qhat calibrate`",
        );
    }
    Ok(PredictorRecord {
        thresholds,
        calibration: Some(calibration),
        ..record
    })
}

/// As a corpus, so that `qhat evaluate` can compare settings on it.
fn save(lines: &[Line], folder: &Path) -> Result<()> {
    let (mut sources, mut references) = (String::new(), String::new());
    for Line { source, reference } in lines {
        writeln!(sources, "{source}")?;
        writeln!(references, "{}", reference.as_deref().unwrap_or_default())?;
    }
    write_atomically(&folder.join("held-out.src"), sources.as_bytes())?;
    write_atomically(&folder.join("held-out.ref"), references.as_bytes())
}

/// One for each line that the model's predictor and decoder have something to say of.
pub fn outcomes(lines: &[Line], model: &Model) -> Result<Vec<Outcome>> {
    let options = Options {
        gate: Gate::Warn,
        format: Format::Line,
        ..Options::default()
    };
    let (mut outcomes, bar) = (vec![], progress::items("translating", lines.len()));
    let sources: Vec<_> = lines.iter().map(|line| Ok(line.source.clone())).collect();
    let keep = |result: Translation, number: usize| {
        let reference = lines[number - 1].reference.as_deref();
        let outcome = |sentence: &Sentence| {
            Some(Outcome {
                q_hat: sentence.q_hat?,
                quality: sentence.quality?,
                evidence: sentence.evidence?,
                chrf: reference.map(|it| Chrf::of(&result.text, &[it]).score() as f32),
            })
        };
        outcomes.extend(result.sentences.iter().filter_map(outcome));
        bar.inc(1);
        Ok(())
    };
    stream::translate(model, sources.into_iter(), &options, keep)?;
    Ok(outcomes)
}

/// The thresholds, and a table of what each verdict meant.
pub fn describe(thresholds: &Thresholds, calibration: &Calibration) -> String {
    let mut text = format!(
        "poor below a q̂ of {:.3}; good from {:.3}, with a quality of at least {:.3}\n{:<16}   share  mean chrF  below {}",
        thresholds.poor,
        thresholds.good,
        thresholds.quality,
        format!("{} sentences", calibration.sentences),
        calibration.bad_chrf
    );
    let percent = |share: Option<f32>| share.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it));
    for (name, tally) in [
        ("good", calibration.good),
        ("check", calibration.check),
        ("poor", calibration.poor),
        ("not withheld", calibration.translated),
    ] {
        let chrf = tally.mean_chrf.map_or("-".into(), |it| format!("{it:.1}"));
        let [share, bad] = [Some(tally.share), tally.bad_share].map(percent);
        text += &format!("\n{name:<16}{share:>8}{chrf:>11}{bad:>10}");
    }
    text
}
