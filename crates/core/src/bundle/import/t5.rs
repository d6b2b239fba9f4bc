//! What the small files of a T5 checkpoint say.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::tasks::Offer;
use super::{CONFIG, Choices, Files, Plan, Stop, Tasks, unigram};
use crate::bundle::languages::tag_of;
use crate::translators::Architecture;
use crate::translators::t5::T5Config;

const PIECES: &str = "spiece.model";
const LISTED_PIECES: &str = "tokenizer.json";

#[derive(Deserialize)]
struct Listed {
    task_specific_params: Option<BTreeMap<String, Task>>,
}

#[derive(Deserialize)]
struct Task {
    prefix: Option<String>,
}

pub(super) fn plan(files: &Files, choices: &Choices) -> Result<Plan, Stop> {
    let config: T5Config = files.json(CONFIG)?;
    config.validate()?;
    let listed = files.json::<Listed>(CONFIG)?.task_specific_params;
    let offer = |(name, task): (String, Task)| {
        let (from, to) = name.strip_prefix("translation_")?.split_once("_to_")?;
        Some(Offer {
            from: tag_of(from)?,
            to: tag_of(to)?,
            prefix: task.prefix.unwrap_or_default(),
        })
    };
    let offers = listed.into_iter().flatten().filter_map(offer).collect();
    let tasks = Tasks::choose(offers, choices)?;

    let (file, tokeniser) = match files.first_of(&[PIECES, LISTED_PIECES])? {
        (PIECES, bytes) => (PIECES, bytes.to_vec()),
        (file, _) => (
            file,
            files.json::<unigram::Listed>(file)?.into_sentencepiece(),
        ),
    };
    let width = config.d_model;
    let translator = Architecture::T5(config);
    translator.load_tokeniser(file, &tokeniser)?;
    Ok(Plan {
        translator,
        width,
        tokeniser,
        tasks,
    })
}
