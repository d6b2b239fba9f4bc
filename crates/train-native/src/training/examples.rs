//! A line of a corpus as the tokens that the pipeline would give the translator.

use std::collections::BTreeMap;

use anyhow::Result;
use qhat_core::Model;
use qhat_core::text::{Document, Format, Origins, Verdict};
use qhat_core::translators::{TokenScore, score};

use crate::corpus::Pair;

#[derive(Clone)]
pub struct Example {
    pub source: Vec<u32>,
    /// Empty when there is no reference.
    pub target: Vec<u32>,
}

impl Example {
    /// The pair as it is written. None if it is longer than the model would get in one piece.
    pub fn new(pair: &Pair, model: &Model) -> Option<Self> {
        Self::of(&pair.source, Some(&pair.reference), model)
    }

    fn of(source: &str, reference: Option<&str>, model: &Model) -> Option<Self> {
        let source = model.source_tokens(source);
        let target = reference.map_or_else(Vec::new, |text| model.target_tokens(text));
        let longest = model.source_tokens("").len() + Model::MAX_TOKENS;
        (source.len() <= longest && target.len() <= 2 * longest).then_some(Self { source, target })
    }

    /// What the model reads of a line, wherever a piece of the reference can be matched with it.
    pub fn prepared(source: &str, reference: Option<&str>, model: &Model) -> Vec<Self> {
        if let Some(whole) = Self::of_line(source, reference, model) {
            return whole;
        }
        let sources = sentences(source, &model.from);
        let references: Vec<_> = match reference {
            Some(text) => sentences(text, &model.to).into_iter().map(Some).collect(),
            None => vec![None; sources.len()],
        };
        if sources.len() != references.len() {
            return vec![];
        }
        let pairs = sources.into_iter().zip(references);
        pairs
            .filter_map(|(source, reference)| Self::of_line(source, reference, model))
            .flatten()
            .collect()
    }

    /// None if the line is read in several parts that the reference would have to be shared among.
    fn of_line(source: &str, reference: Option<&str>, model: &Model) -> Option<Vec<Self>> {
        let no_terms = BTreeMap::new();
        let setup = model.setup(&no_terms);
        let document = Document::parse(source.into(), Format::Line, &model.from).ok()?;
        let prepared = (document.spans().len() == 1).then(|| document.prepare(0, &setup))?;
        let mut findings = prepared.findings().iter();
        if findings.any(|finding| finding.verdict == Verdict::Poor) {
            return Some(vec![]);
        }
        match (prepared.parts(), reference) {
            (parts, None) => {
                let alone = |part: &String| Self::of(part, None, model);
                Some(parts.iter().filter_map(alone).collect())
            }
            ([part], Some(reference)) => {
                let target = answer(reference, source, part, &prepared.origins(&setup)[0]);
                let example = target.and_then(|target| Self::of(part, Some(&target), model));
                Some(Vec::from_iter(example))
            }
            _ => None,
        }
    }

    /// How the translator sees each token of each target.
    pub fn score<'a>(
        batch: impl IntoIterator<Item = &'a Self>,
        model: &Model,
    ) -> Result<Vec<Vec<TokenScore>>> {
        let (sources, targets): (Vec<&[u32]>, Vec<&[u32]>) = batch
            .into_iter()
            .map(|example| (&*example.source, &*example.target))
            .unzip();
        let encoding = model.encoder.encode(&sources);
        Ok(pollster::block_on(score(
            &**model.decoder()?,
            &encoding,
            &targets,
        ))?)
    }
}

fn sentences<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let document = Document::parse(text.into(), Format::Text, language);
    let spans = document.iter().flat_map(Document::spans);
    spans.map(|span| &text[span]).collect()
}

/// The reference as the model would have to write it for `part`: with its stand-ins, and any
/// closing mark that it was given. None if the reference lacks what a stand-in hides.
fn answer(reference: &str, source: &str, part: &str, origins: &Origins) -> Option<String> {
    let mut answer = reference.to_owned();
    for origin in origins.all() {
        let (shown, written) = (&part[origin.shown.clone()], &source[origin.span.clone()]);
        if shown.contains(char::is_numeric) && shown != written && !reference.contains(shown) {
            let start = answer.find(written)?;
            answer.replace_range(start..start + written.len(), shown);
        }
    }
    if answer.ends_with(char::is_alphanumeric) {
        answer += &part[origins.all().last()?.shown.end..];
    }
    Some(answer)
}
