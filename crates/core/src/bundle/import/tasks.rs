//! The languages that a checkpoint's configuration says it translates.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::CONFIG;
use crate::bundle::Target;
use crate::bundle::manifest::choose_language;
use crate::{Error, Result};

#[derive(Deserialize)]
pub(super) struct Tasks {
    model_type: String,
    #[serde(default)]
    task_specific_params: BTreeMap<String, Task>,
}

#[derive(Deserialize)]
struct Task {
    #[serde(default)]
    prefix: String,
}

impl Tasks {
    /// The source language, and the targets that are wanted.
    pub fn targets(&self, to: Option<&str>) -> Result<(String, BTreeMap<String, Target>)> {
        if self.model_type != "t5" {
            return Err(Error::UnsupportedModel(format!(
                "its model_type is {:?}, not \"t5\"",
                self.model_type
            )));
        }
        let mut pairs: Vec<_> = self
            .task_specific_params
            .iter()
            .filter_map(|(name, task)| {
                Some((name.strip_prefix("translation_")?.split_once("_to_")?, task))
            })
            .filter(|((_, to), _)| to.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .collect();
        if to.is_some() && !pairs.is_empty() {
            let wanted = choose_language(to, pairs.iter().map(|((_, to), _)| *to))?;
            pairs.retain(|((_, to), _)| *to == wanted);
        }
        let Some(&((from, _), _)) = pairs.first() else {
            return Err(Error::UnsupportedModel(format!(
                "{CONFIG} has no translation task in task_specific_params"
            )));
        };
        let targets = pairs.iter().filter(|((source, _), _)| *source == from);
        let targets = targets.map(|&((_, to), task)| {
            (
                to.into(),
                Target {
                    prefix: task.prefix.clone(),
                    predictor: None,
                    dictionary: None,
                },
            )
        });
        Ok((from.into(), targets.collect()))
    }
}
