//! Everything that can go wrong, each with its cause.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name} must be {expected}, not {actual}")]
    InvalidOption {
        name: &'static str,
        expected: String,
        actual: String,
    },
    #[error(transparent)]
    InvalidInput(#[from] qhat_text::Error),
    #[error("this model does not translate into the language {wanted:?}; it has {available}")]
    UnsupportedLanguage { wanted: String, available: String },

    #[error(
        "unknown model {name:?}: there is no such folder, and a name is {available} or OWNER/NAME"
    )]
    UnknownModel { name: String, available: String },
    #[error("the checkpoint does not state its {0}")]
    Unstated(&'static str),
    #[error("this model translates into several languages: give --to, from {available}")]
    SeveralLanguages { available: String },
    #[error("unsupported model: {0}")]
    UnsupportedModel(String),
    #[error("the bundle has format version {actual}, and this qhat reads 1 to {newest}")]
    UnsupportedVersion { newest: u32, actual: u32 },
    #[error("{file} is missing")]
    MissingFile { file: String },
    #[error("{file} is an HTML page, not a model file; check the address and the server")]
    HtmlInPlaceOfFile { file: String },
    #[error("{file} is cut short: it has {actual} of its {expected} bytes")]
    CutShort {
        file: String,
        expected: u64,
        actual: u64,
    },
    #[error("{file} is corrupt: its checksum is {actual}, not {expected}")]
    WrongChecksum {
        file: String,
        expected: String,
        actual: String,
    },
    #[error("{file} is corrupt: {cause}")]
    Malformed { file: String, cause: String },
    #[error("the model has no tensor {name}")]
    MissingTensor { name: String },
    #[error("tensor {name} has shape {actual:?}, not {expected:?}")]
    WrongShape {
        name: String,
        expected: Vec<usize>,
        actual: Vec<usize>,
    },
    #[error("the predictor was fitted to the translator {expected}, not to {actual}")]
    ForeignPredictor { expected: String, actual: String },
    #[error("cannot set the thresholds: {0}")]
    UnreachableGoal(String),
    #[error("the model's {0} has not been loaded")]
    NotLoaded(&'static str),
    #[error("the model computed a value that is not a number; its weights are damaged")]
    NotFinite,

    #[error("the device failed: {0}")]
    Device(String),
}

impl Error {
    /// The kind of error, as a stable name for callers to match on.
    pub fn code(&self) -> &'static str {
        match self {
            Self::InvalidOption { .. }
            | Self::UnknownModel { .. }
            | Self::Unstated(_)
            | Self::SeveralLanguages { .. } => "invalid-option",
            Self::InvalidInput(_) => "invalid-input",
            Self::UnsupportedLanguage { .. } => "unsupported-language",
            Self::Device(_) => "device",
            _ => "invalid-model",
        }
    }

    pub(crate) fn malformed(file: &str, cause: impl ToString) -> Self {
        Self::Malformed {
            file: file.into(),
            cause: cause.to_string(),
        }
    }
}

/// Refuses an option that lies outside its range.
pub fn check_range<T: PartialOrd + std::fmt::Display>(
    name: &'static str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let expected = format!("from {} to {}", range.start(), range.end());
    Err(Error::InvalidOption {
        name,
        expected,
        actual: value.to_string(),
    })
}
