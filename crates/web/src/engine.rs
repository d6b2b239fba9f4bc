//! The loader and the pipeline, as one JavaScript class.

use burn::tensor::Device;
use js_sys::Object;
use qhat_core::bundle::{FileEntry, Loader, Manifest, Stage};
use qhat_core::pipeline::{Options, RequestId};
use qhat_core::{Error, Pipeline};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::interop::{Result, to_js};
use crate::markup::Markup;
use crate::options;

#[wasm_bindgen]
pub struct Engine {
    loader: Loader,
    device: Device,
    /// There once the encoder's files are.
    pipeline: Option<Pipeline>,
}

#[wasm_bindgen]
impl Engine {
    /// Reads `manifest.json`, and starts this module's device.
    pub async fn create(manifest: Vec<u8>, to: Option<String>) -> Result<Engine> {
        let loader = Loader::new(Manifest::parse(&manifest)?, to.as_deref())?;
        #[cfg(feature = "webgpu")]
        let device = qhat_core::backend::Gpu::start().await?.device;
        #[cfg(not(feature = "webgpu"))]
        let device = Device::flex();
        Ok(Self {
            loader,
            device,
            pipeline: None,
        })
    }

    #[wasm_bindgen(getter)]
    pub fn from(&self) -> String {
        self.loader.manifest().from.clone()
    }

    #[wasm_bindgen(getter)]
    pub fn to(&self) -> String {
        self.loader.to().into()
    }

    /// The files to fetch, in the order that they are needed.
    pub fn files(&self) -> JsValue {
        #[derive(Serialize)]
        struct File {
            #[serde(flatten)]
            entry: FileEntry,
            stage: Stage,
        }
        let files = |stage| {
            self.loader
                .files(stage)
                .into_iter()
                .map(move |entry| File { entry, stage })
        };
        to_js(
            &files(Stage::Encoder)
                .chain(files(Stage::Decoder))
                .collect::<Vec<_>>(),
        )
    }

    /// Checks and unpacks one file. Bytes that are not that file's change nothing, and give
    /// their fault in words: the caller may try others. `sha256` is the bytes' own, if known.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(
        &mut self,
        name: &str,
        bytes: Vec<u8>,
        sha256: Option<Vec<u8>>,
    ) -> Result<Option<String>> {
        match self.loader.add_hashed(name, bytes, sha256, &self.device) {
            Err(
                fault @ (Error::HtmlInPlaceOfFile { .. }
                | Error::CutShort { .. }
                | Error::WrongChecksum { .. }),
            ) => return Ok(Some(fault.to_string())),
            outcome => outcome?,
        }
        match (self.loader.model(), &mut self.pipeline) {
            (Ok(model), Some(pipeline)) => pipeline.set_model(model),
            (model, _) => self.pipeline = model.ok().map(Pipeline::new),
        }
        Ok(None)
    }

    /// Queues one of `shares` shares of a text, and gives the id that its events will carry.
    pub fn submit(
        &mut self,
        text: String,
        options: &Object,
        share: usize,
        shares: usize,
    ) -> Result<RequestId> {
        let (options, share) = (options::parse(options)?, (share, shares));
        Ok(self
            .pipeline()?
            .submit(text, Options { share, ..options })?)
    }

    /// Reads a text as `submit` does, for a fallback translator.
    pub fn markup(&self, text: String, options: &Object) -> Result<Markup> {
        let options = options::parse(options)?;
        Ok(Markup::new(text, options, self.from(), self.to())?)
    }

    pub fn cancel(&mut self, id: RequestId) {
        self.pipeline
            .iter_mut()
            .for_each(|pipeline| pipeline.cancel(id));
    }

    #[wasm_bindgen(getter)]
    pub fn idle(&self) -> bool {
        self.pipeline
            .as_ref()
            .is_none_or(|pipeline| pipeline.pending() == 0)
    }

    /// Gives the events of one step. Nothing else may be called until it settles.
    pub async fn step(&mut self) -> Result<JsValue> {
        Ok(to_js(&self.pipeline()?.step().await?))
    }

    fn pipeline(&mut self) -> Result<&mut Pipeline> {
        Ok(self.pipeline.as_mut().ok_or(Error::NotLoaded("encoder"))?)
    }
}
