//! What the frozen translator makes of each target, kept on disk as it is found.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use qhat_core::Model;
use qhat_core::bundle::{FileEntry, Manifest};
use qhat_core::quality::Trace;
use qhat_core::search::Batch;
use qhat_core::translators::TokenScore;
use rayon::prelude::*;

use super::{Example, Shard};
use crate::progress::{self, note};

/// Sentences that are scored together, and that are translated together.
const SCORED: usize = 8;
const TRANSLATED: usize = 32;

pub struct Labelled {
    pub source: Vec<u32>,
    /// One for each token of the reference, or else of the translator's own output.
    pub traces: Vec<Trace>,
}

impl Labelled {
    /// The first is ln ppl.
    pub fn mean_costs(&self) -> [f32; Trace::COSTS] {
        let total = |at: usize| self.traces.iter().map(|it| it.costs()[at]).sum::<f32>();
        std::array::from_fn(|at| total(at) / self.traces.len() as f32)
    }
}

/// The labels in a run's folder.
pub struct LabelStore {
    folder: PathBuf,
    /// The checksums of the translator's weights.
    weights: String,
    found: HashMap<String, Vec<Trace>>,
}

impl LabelStore {
    pub fn open(run: &Path, manifest: &Manifest) -> Result<Self> {
        let folder = run.join("labels");
        let read = || -> Result<_> {
            fs::create_dir_all(&folder)?;
            let mut found = HashMap::new();
            for entry in fs::read_dir(&folder)? {
                let path = entry?.path();
                if path.extension().is_some_and(|extension| extension == "tsv") {
                    found.extend(fs::read_to_string(path)?.lines().filter_map(parse));
                }
            }
            Ok(found)
        };
        let files = manifest.encoder.iter().chain(&manifest.decoder);
        Ok(Self {
            found: read().with_context(|| format!("cannot use {}", folder.display()))?,
            weights: files.map(|file| &*file.sha256).collect(),
            folder,
        })
    }

    pub fn missing<'a>(&self, examples: impl Iterator<Item = &'a Example>) -> Vec<&'a Example> {
        let (known, missing): (Vec<_>, Vec<_>) =
            examples.partition(|example| self.found.contains_key(&self.key(example)));
        note(format!(
            "labelling {} pairs; {} are labelled already",
            missing.len(),
            known.len()
        ));
        missing
    }

    /// Labels these examples, and appends them to the shard's file.
    pub fn add(&mut self, examples: &[&Example], model: &Model, shard: Shard) -> Result<()> {
        let path = self.folder.join(shard.file_name());
        let unwritable = || format!("cannot write {}", path.display());
        let file = File::options().create(true).append(true).open(&path);
        let file = file.with_context(unwritable)?;
        let bar = progress::items("labelling", examples.len());
        let label = |batch: &[&Example]| -> Result<String> {
            let traced = batch.iter().zip(traces(batch, model)?);
            let lines: String = traced
                .map(|(example, traces)| line(&traces, &self.key(example)))
                .collect();
            (&file)
                .write_all(lines.as_bytes())
                .with_context(unwritable)?;
            bar.inc(batch.len() as u64);
            Ok(lines)
        };
        let has_references = examples.iter().all(|example| !example.target.is_empty());
        let batches = examples.par_chunks(if has_references { SCORED } else { TRANSLATED });
        let written: Vec<String> = batches.map(label).collect::<Result<_>>()?;
        // Taken as they were written, so that a later run sees the very same numbers.
        let lines = written.iter().flat_map(|lines| lines.lines());
        self.found.extend(lines.filter_map(parse));
        Ok(())
    }

    pub fn attach(&self, examples: Vec<Example>) -> Vec<Labelled> {
        let labelled = |example: Example| Labelled {
            traces: self.found[&self.key(&example)].clone(),
            source: example.source,
        };
        examples.into_iter().map(labelled).collect()
    }

    /// Changes with the pair and with the translator's weights.
    fn key(&self, Example { source, target }: &Example) -> String {
        let identity = format!("{:?}", (&self.weights, source, target));
        FileEntry::describe("", identity.as_bytes()).sha256[..24].into()
    }
}

/// Of the references' tokens, or else of those that greedy search writes.
pub fn traces(batch: &[&Example], model: &Model) -> Result<Vec<Vec<Trace>>> {
    let scored = batch.iter().zip(scores(batch, model)?);
    Ok(scored
        .map(|(example, scores)| model.traces(&example.source, &scores))
        .collect())
}

fn scores(batch: &[&Example], model: &Model) -> Result<Vec<Vec<TokenScore>>> {
    if batch.iter().all(|example| !example.target.is_empty()) {
        return Example::score(batch.iter().copied(), model);
    }
    let sources: Vec<&[u32]> = batch.iter().map(|example| &*example.source).collect();
    let beams = sources.iter().map(|source| model.beam(source, 1));
    let mut searches = Batch::new(model.decoder()?.clone());
    searches.add(&model.encoder.encode(&sources), beams.enumerate().collect());
    let mut scores = vec![vec![]; batch.len()];
    while !searches.is_empty() {
        for (at, hypothesis, _) in pollster::block_on(searches.step())? {
            scores[at] = hypothesis.scores;
        }
    }
    Ok(scores)
}

/// The key is last and the newline first, so a line that a kill cut short matches no example.
fn line(traces: &[Trace], key: &str) -> String {
    let field = |it: &Trace| format!("{:.3} {:.3} {}\t", it.surprise, it.entropy, it.origin);
    format!("\n{}{key}", traces.iter().map(field).collect::<String>())
}

fn parse(line: &str) -> Option<(String, Vec<Trace>)> {
    let (fields, key) = line.rsplit_once('\t')?;
    let trace = |field: &str| {
        let mut numbers = field.split(' ');
        Some(Trace {
            surprise: numbers.next()?.parse().ok()?,
            entropy: numbers.next()?.parse().ok()?,
            origin: numbers.next()?.parse().ok()?,
        })
    };
    Some((
        key.into(),
        fields.split('\t').map(trace).collect::<Option<_>>()?,
    ))
}
