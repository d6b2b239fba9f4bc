//! Whether the source words that reasons point at are the ones that go wrong.
//!
//! A content word is judged if the model's dictionary finds a counterpart of it in the reference,
//! and is mistranslated if the output has none.

use std::collections::BTreeMap;

use fastrand::Rng;
use qhat_core::Model;
use qhat_core::pipeline::Reason;
use qhat_core::text::{Setup, arrivals};
use serde::Serialize;

use super::indicator::RESAMPLES;
use super::{Estimate, Observation, Table};

/// Each with its name, its label and the codes of its reasons.
const KINDS: [(&str, &str, &[&str]); 2] = [
    ("qHat", "by q̂", &["low-qhat", "middling-qhat"]),
    ("decoder", "after decoding", &["uncertain-word"]),
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Highlights {
    name: &'static str,
    label: &'static str,
    highlighted: Words,
    /// All the other content words of the set.
    other: Words,
    /// Of the two shares that are mistranslated.
    ratio: Estimate,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
struct Words {
    judged: usize,
    mistranslated: usize,
}

impl Words {
    fn share(self) -> f64 {
        self.mistranslated as f64 / self.judged.max(1) as f64
    }
}

impl Highlights {
    /// The kinds that mark any word that can be judged.
    pub fn all(observations: &[Observation], model: &Model) -> Vec<Self> {
        let no_terms = BTreeMap::new();
        let setup = model.setup(&no_terms);
        let judged: Vec<_> = observations.iter().map(|it| judge(it, &setup)).collect();
        let kind = |(name, label, codes): (_, _, &[&str])| {
            let is_marked = |reasons: &[&str]| reasons.iter().any(|code| codes.contains(code));
            let tally = |sentences: &mut dyn Iterator<Item = &Vec<Judged>>| {
                let mut groups = [Words::default(); 2];
                for word in sentences.flatten() {
                    let group = &mut groups[usize::from(!is_marked(&word.reasons))];
                    group.judged += 1;
                    group.mistranslated += usize::from(word.is_mistranslated);
                }
                groups
            };
            let [highlighted, other] = tally(&mut judged.iter());
            let resample = |seed| {
                let mut rng = Rng::with_seed(seed);
                tally(&mut judged.iter().map(|_| &judged[rng.usize(..judged.len())]))
            };
            let samples = [[highlighted, other]]
                .into_iter()
                .chain((1..=RESAMPLES).map(resample));
            let ratios = samples.map(|[highlighted, other]| highlighted.share() / other.share());
            (highlighted.judged > 0 && other.mistranslated > 0).then(|| Self {
                name,
                label,
                highlighted,
                other,
                ratio: Estimate::new(ratios),
            })
        };
        KINDS.into_iter().filter_map(kind).collect()
    }

    pub fn table(kinds: &[Self]) -> Option<Table> {
        let cell = |words: Words| format!("{:.1}% of {}", 100.0 * words.share(), words.judged);
        let row = |it: &Self| {
            vec![
                it.label.into(),
                cell(it.highlighted),
                cell(it.other),
                it.ratio.to_string(),
            ]
        };
        let heading = ["highlighted words", "mistranslated", "other words", "ratio"];
        (!kinds.is_empty()).then(|| Table::with_heading(&heading, kinds.iter().map(row)))
    }
}

struct Judged {
    is_mistranslated: bool,
    /// The codes of those that point at it.
    reasons: Vec<&'static str>,
}

fn judge(
    Observation {
        sentence,
        reference,
        ..
    }: &Observation,
    setup: &Setup,
) -> Vec<Judged> {
    let output = sentence.translation.as_ref().unwrap_or(&sentence.source);
    let [wanted, found] = [reference, output]
        .map(|translation| arrivals(&sentence.source, translation, setup).unwrap_or_default());
    let words = wanted.into_iter().zip(found);
    let judged = words.filter(|((_, is_in_reference), _)| *is_in_reference);
    judged
        .map(|((span, _), (_, has_arrived))| {
            let start = sentence.start + span.start;
            let points_at = |it: &&Reason| {
                (it.start.zip(it.end)).is_some_and(|(from, to)| (from..to).contains(&start))
            };
            Judged {
                is_mistranslated: !has_arrived,
                reasons: sentence
                    .reasons
                    .iter()
                    .filter(points_at)
                    .map(|it| it.code)
                    .collect(),
            }
        })
        .collect()
}
