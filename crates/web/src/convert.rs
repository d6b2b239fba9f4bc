//! What `npx qhat pull` needs of the core.

use std::collections::BTreeMap;

use js_sys::{Map, Uint8Array};
use qhat_core::bundle::{CHECKPOINT_FILES, HubCheckpoint, Precision, import};
use wasm_bindgen::prelude::*;

use crate::interop::{Result, to_js};

/// The pinned files of a checkpoint on the hub, or of the default one.
#[wasm_bindgen]
pub fn checkpoint(name: Option<String>, to: Option<String>) -> Result<JsValue> {
    Ok(to_js(&HubCheckpoint::find(name.as_deref(), to.as_deref())?))
}

/// A checkpoint's files to a bundle's, by name. The manifest is last.
#[wasm_bindgen]
pub fn convert(files: &Map, to: Option<String>, precision: Option<String>) -> Result<Map> {
    let precision = precision.map_or(Ok(Precision::COMPACT), |name| name.parse())?;
    let file = |name: &str| {
        Some((
            name.to_owned(),
            files.get(&name.into()).dyn_ref::<Uint8Array>()?.to_vec(),
        ))
    };
    let checkpoint: BTreeMap<_, _> = CHECKPOINT_FILES.into_iter().filter_map(file).collect();
    let bundle = Map::new();
    for (name, bytes) in import(&checkpoint, to.as_deref(), precision)?.into_files() {
        bundle.set(&name.into(), &Uint8Array::from(&bytes[..]));
    }
    Ok(bundle)
}
