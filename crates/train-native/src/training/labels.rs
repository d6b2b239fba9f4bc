//! What the frozen translator makes of each reference, kept on disk as it is found.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use qhat_core::Model;
use qhat_core::bundle::{FileEntry, Manifest};
use qhat_core::quality::log_perplexity;
use rayon::prelude::*;

use super::Examples;
use super::examples::Example;
use crate::progress::{self, note};

/// Pairs scored together.
const BATCH: usize = 8;

#[derive(Clone, Copy)]
pub struct Label {
    pub log_perplexity: f32,
    /// The decoder's mean entropy along the reference.
    pub entropy: f32,
}

pub struct Labelled {
    pub source: Vec<u32>,
    pub label: Label,
}

/// Labels the examples that `cache` lacks, and appends them to it.
pub fn label(
    Examples(examples): Examples,
    model: &Model,
    manifest: &Manifest,
    cache: &Path,
) -> Result<Vec<Labelled>> {
    let keys: Vec<String> = examples
        .iter()
        .map(|example| key(example, manifest))
        .collect();
    let stored = fs::read_to_string(cache).unwrap_or_default();
    let mut labels: HashMap<&str, Label> = stored.lines().filter_map(parse).collect();
    let missing: Vec<usize> = (0..examples.len())
        .filter(|&at| !labels.contains_key(&*keys[at]))
        .collect();
    note(format!(
        "labelling {} pairs; {} are labelled already",
        missing.len(),
        examples.len() - missing.len()
    ));

    let unwritable = || format!("cannot write {}", cache.display());
    cache
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .with_context(unwritable)?;
    let file = File::options()
        .create(true)
        .append(true)
        .open(cache)
        .with_context(unwritable)?;
    let bar = progress::items("labelling", missing.len());
    let label_batch = |batch: &[usize]| -> Result<Vec<(&str, Label)>> {
        let found = score_batch(batch.iter().map(|&at| &examples[at]), model)?;
        let found: Vec<_> = batch.iter().map(|&at| &*keys[at]).zip(found).collect();
        (&file)
            .write_all(found.iter().map(format).collect::<String>().as_bytes())
            .with_context(unwritable)?;
        bar.inc(batch.len() as u64);
        Ok(found)
    };
    labels.extend(
        missing
            .par_chunks(BATCH)
            .map(label_batch)
            .collect::<Result<Vec<_>>>()?
            .concat(),
    );

    let labelled = |(example, key): (Example, &String)| Labelled {
        source: example.source,
        label: labels[&**key],
    };
    Ok(examples.into_iter().zip(&keys).map(labelled).collect())
}

fn score_batch<'a>(batch: impl Iterator<Item = &'a Example>, model: &Model) -> Result<Vec<Label>> {
    let scores = Example::score(batch, model)?;
    let labels = scores.iter().map(|tokens| Label {
        log_perplexity: log_perplexity(tokens),
        entropy: tokens.iter().map(|token| token.entropy).sum::<f32>() / tokens.len() as f32,
    });
    Ok(labels.collect())
}

/// Changes with the pair and with the translator's weights.
fn key(example: &Example, manifest: &Manifest) -> String {
    let weights: Vec<&str> = manifest
        .encoder
        .iter()
        .chain(&manifest.decoder)
        .map(|file| &*file.sha256)
        .collect();
    let identity = format!("{:?}", (weights, &example.source, &example.target));
    FileEntry::describe("", identity.as_bytes()).sha256[..24].into()
}

/// The key is last and the newline first, so a line that a kill cut short matches no example.
fn format((key, label): &(&str, Label)) -> String {
    format!("\n{}\t{}\t{key}", label.log_perplexity, label.entropy)
}

fn parse(line: &str) -> Option<(&str, Label)> {
    let mut fields = line.split('\t');
    let label = Label {
        log_perplexity: fields.next()?.parse().ok()?,
        entropy: fields.next()?.parse().ok()?,
    };
    Some((fields.next()?, label))
}
