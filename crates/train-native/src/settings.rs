//! Settings in TOML: a preset, and what the user changes of it.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::input;

pub type Preset<T> = (&'static str, fn() -> T);

pub trait Settings: Serialize + DeserializeOwned + 'static {
    /// What the key `preset` may name. The first is the default.
    const PRESETS: &[Preset<Self>];

    fn validate(&self) -> qhat_core::Result<()>;

    fn read(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::PRESETS[0].1());
        };
        let read = || {
            let mut changes: Table = input::whole(File::open(path)?, "it")?.parse()?;
            let wanted = changes
                .remove("preset")
                .unwrap_or(Self::PRESETS[0].0.into());
            let preset = Self::PRESETS
                .iter()
                .find(|(name, _)| wanted.as_str() == Some(name));
            let (_, preset) = preset.with_context(|| {
                let names: Vec<_> = Self::PRESETS.iter().map(|(name, _)| *name).collect();
                format!("preset must be one of {}, not {wanted}", names.join(", "))
            })?;
            let mut table = Table::try_from(preset())?;
            overlay(&mut table, changes);
            let settings: Self = table.try_into()?;
            settings.validate()?;
            anyhow::Ok(settings)
        };
        read().with_context(|| format!("cannot use the settings in {}", path.display()))
    }
}

fn overlay(table: &mut Table, changes: Table) {
    for (key, change) in changes {
        match (table.get_mut(&key), change) {
            (Some(Value::Table(inner)), Value::Table(changes)) => overlay(inner, changes),
            (_, change) => drop(table.insert(key, change)),
        }
    }
}
