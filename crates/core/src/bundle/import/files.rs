//! The files of a checkpoint that have been asked for so far.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use crate::Error;
use crate::bundle::files::parse_json;

/// Why the files at hand do not give an answer.
pub(super) enum Stop {
    Wants(&'static str),
    Fails(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fails(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Wants(file) => Self::MissingFile { file: file.into() },
            Stop::Fails(error) => error,
        }
    }
}

/// By name; `None` for a file that the checkpoint lacks.
#[derive(Default)]
pub(super) struct Files(pub BTreeMap<String, Option<Vec<u8>>>);

impl Files {
    pub fn optional(&self, name: &'static str) -> Result<Option<&[u8]>, Stop> {
        Ok(self.0.get(name).ok_or(Stop::Wants(name))?.as_deref())
    }

    /// The first of these that the checkpoint has, with its name.
    pub fn first_of(&self, names: &[&'static str]) -> Result<(&'static str, &[u8]), Stop> {
        for &name in names {
            if let Some(bytes) = self.optional(name)? {
                return Ok((name, bytes));
            }
        }
        let file = names.join(" or ");
        Err(Error::MissingFile { file }.into())
    }

    pub fn required(&self, name: &'static str) -> Result<&[u8], Stop> {
        Ok(self.first_of(&[name])?.1)
    }

    pub fn json<T: DeserializeOwned>(&self, name: &'static str) -> Result<T, Stop> {
        Ok(parse_json(name, self.required(name)?)?)
    }
}
