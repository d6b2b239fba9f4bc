//! A stream of tensors: the index's length in four bytes, the index as JSON, then the payloads.

mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub use reader::TensorReader;
pub use writer::TensorWriter;

/// The `bits` of a tensor that is stored as floats.
const FLOAT_BITS: u8 = 32;

#[derive(Deserialize, Serialize)]
struct Entry {
    shape: Vec<usize>,
    bits: u8,
    /// Codes to a scale. Floats have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<usize>,
    /// Whether the codes have a scale for each column too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    column_scales: bool,
    /// Where the payload starts and ends, counted from the end of the index.
    bytes: [usize; 2],
}

type Index = std::collections::BTreeMap<String, Entry>;

/// Floats are stored as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));
