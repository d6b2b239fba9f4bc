//! The exported model: a folder of static files, described in `docs/bundles.md`.

mod catalogue;
mod contents;
mod export;
mod files;
mod hub;
mod import;
mod languages;
mod loader;
mod manifest;
mod quantise;
mod random_weights;
mod source;
mod tensors;

pub use contents::Bundle;
pub use files::FileEntry;
pub(crate) use files::parse_json;
pub use hub::{HubCheckpoint, HubFile};
pub use import::{Choices, Importer, import};
pub use loader::{Loader, Stage};
pub use manifest::{CheckpointIdentity, MANIFEST, Manifest, PredictorEntry, Target};
pub use quantise::{Precision, Quantised};
pub use random_weights::RandomWeights;
pub use source::{Matrix, TensorSource};
pub use tensors::{TensorReader, TensorWriter};
