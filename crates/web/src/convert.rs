//! What `npx qhat pull` needs of the core.

use js_sys::{Map, Uint8Array};
use qhat_core::bundle::{self, Choices, HubCheckpoint};
use wasm_bindgen::prelude::*;

use crate::interop::{Result, to_js};

/// A checkpoint on the hub, or the default one, with its files if they are pinned.
#[wasm_bindgen]
pub fn checkpoint(name: Option<String>, to: Option<String>) -> Result<JsValue> {
    Ok(to_js(&HubCheckpoint::find(name.as_deref(), to.as_deref())?))
}

/// Turns a checkpoint's files, which it asks for one by one, into a bundle's.
#[wasm_bindgen]
pub struct Importer(bundle::Importer);

#[wasm_bindgen]
impl Importer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        to: Option<String>,
        from: Option<String>,
        prefix: Option<String>,
        precision: &str,
    ) -> Result<Self> {
        let precision = precision.parse()?;
        Ok(Self(bundle::Importer::new(Choices {
            to,
            from,
            prefix,
            precision,
        })))
    }

    pub fn wanted(&self) -> Result<Option<String>> {
        Ok(self.0.wanted()?.map(str::to_owned))
    }

    pub fn add(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.0.add(name, bytes);
    }

    /// Given where on the hub the files came from, the bundle's files by name. The manifest is last.
    pub fn finish(self, repo: Option<String>, revision: Option<String>) -> Result<Map> {
        let mut bundle = self.0.finish()?;
        if let Some((repo, revision)) = repo.zip(revision) {
            bundle.manifest.checkpoint.set_origin(repo, revision);
        }
        let files = Map::new();
        for (name, bytes) in bundle.into_files() {
            files.set(&name.into(), &Uint8Array::from(&bytes[..]));
        }
        Ok(files)
    }
}
