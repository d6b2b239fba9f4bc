//! The article's whole experiment: two translators, a predictor for each, and its claims tested.

mod claims;
mod config;
mod halves;
mod summary;

use std::path::Path;

use anyhow::Result;
use burn::tensor::Device;
use qhat_core::bundle::{Bundle, Precision, Stage};
use qhat_core::metrics::Bleu;
use qhat_core::tokeniser::Words;

use crate::corpus::{Corpus, Pair};
use crate::evaluation::{Evaluation, Observation};
use crate::progress::note;
use crate::store::BundleFolder;
use crate::training::{Line, Run, Trained};
use crate::translator::{self, Job};
pub use config::Config;
use summary::{Finding, Summary};

pub struct Experiment<'a> {
    pub corpus: &'a Corpus,
    pub validation: Option<&'a Corpus>,
    pub test: &'a [Pair],
    pub languages: [&'a str; 2],
    pub config: &'a Config,
    pub devices: &'a [Device],
    pub folder: &'a Path,
}

impl Experiment<'_> {
    /// Goes on from whatever the folder holds, and writes the report into it.
    pub fn run(&self) -> Result<Summary> {
        let halves = halves::split(self.corpus, self.languages, &self.folder.join("data"))?;
        let summary = Summary {
            standard: self.run_one("standard", &self.config.standard, &halves)?,
            bayesian: self.run_one("bayesian", &self.config.bayesian, &halves)?,
        };
        summary.write(self.folder)?;
        Ok(summary)
    }

    fn run_one(
        &self,
        name: &str,
        config: &translator::Config,
        [first, second]: &[Corpus; 2],
    ) -> Result<Finding> {
        let folder = self.folder.join(name);
        note(format!("the {name} translator"));
        let best = translator::train(Job {
            corpus: first,
            validation: self.validation,
            languages: self.languages,
            config,
            devices: self.devices,
            folder: &folder.join("translator"),
            resume: true,
        })?;
        let mut bundle = best.read()?.exported(Precision::COMPACT)?;

        note(format!("the {name} translator's predictor"));
        let lines = Line::of_corpus(second, &self.config.predictor)?;
        let run = Run {
            folder: &folder.join("predictor"),
            model: &bundle.load(None, &self.devices[0])?,
            manifest: &bundle.manifest,
            config: &self.config.predictor,
            corpora: &[lines],
            excluded: &Pair::sources(self.test),
            resume: true,
            initial: None,
        };
        let Trained { record, tensors } = run.train()?;
        bundle.set_predictor(record, &tensors)?;
        let (words, exported) = (words_of(&bundle)?, BundleFolder(folder.join("bundle")));
        exported.write(bundle)?;

        let model = exported.load(None, &[Stage::Encoder, Stage::Decoder], &Device::flex())?;
        let evaluation = Evaluation::new(self.test, &model, self.config.evaluation)?;
        evaluation.write(&folder.join("evaluation"))?;
        let Evaluation {
            report,
            observations,
        } = evaluation;
        Ok(Finding {
            bleu_with_unknowns: bleu_with_unknowns(&observations, &words),
            claims: claims::judge(&report),
            report,
        })
    }
}

fn words_of(bundle: &Bundle) -> Result<Words> {
    Ok(serde_json::from_slice(
        &bundle.files[&bundle.manifest.tokeniser.name],
    )?)
}

/// BLEU when every word outside the vocabulary is one token, which matches itself.
fn bleu_with_unknowns(observations: &[Observation], words: &Words) -> f64 {
    let hide = |text: &str| words.target.hide_unknown(text, "UNKNOWN");
    let counts = |Observation {
                      sentence,
                      reference,
                      ..
                  }: &Observation| {
        let output = sentence.translation.as_ref().unwrap_or(&sentence.source);
        Bleu::of(&hide(output), &[&hide(reference)])
    };
    observations.iter().map(counts).sum::<Bleu>().score()
}
