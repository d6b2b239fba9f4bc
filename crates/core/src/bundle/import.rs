//! A Hugging Face checkpoint to a bundle.

mod copier;
mod files;
mod marian;
mod pickle;
mod pytorch;
mod t5;
mod tasks;
mod unigram;
mod weights;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::catalogue::{PINS, shipped_dictionary, shipped_predictor};
use super::contents::{add_file, add_stream};
use super::files::sha256;
use super::manifest::FORMAT_VERSION;
use super::{Bundle, CheckpointIdentity, Manifest, Precision};
use crate::translators::Architecture;
use crate::{Error, Result};
use copier::Copier;
use files::{Files, Stop};
use tasks::Tasks;
use weights::Weights;

const CONFIG: &str = "config.json";

/// What a user may say of a checkpoint.
#[derive(Clone, Debug)]
pub struct Choices {
    /// The languages to keep, with commas between them.
    pub to: Option<String>,
    pub from: Option<String>,
    /// Put before each source. With it, `from` and `to` are believed over the checkpoint.
    pub prefix: Option<String>,
    pub precision: Precision,
}

/// Converts a checkpoint that is whole in memory, by its files' names.
pub fn import(
    checkpoint: &BTreeMap<String, Vec<u8>>,
    to: Option<&str>,
    precision: Precision,
) -> Result<Bundle> {
    let choices = Choices {
        to: to.map(str::to_owned),
        from: None,
        prefix: None,
        precision,
    };
    Importer::new(choices).run(|name| Ok::<_, Error>(checkpoint.get(name).cloned()))
}

/// Asks for a checkpoint's files one by one. The weights come last, so whatever else is wrong is
/// found before they are downloaded.
pub struct Importer {
    choices: Choices,
    files: Files,
}

/// All that the small files say.
struct Plan {
    translator: Architecture,
    width: usize,
    /// As the bundle holds it.
    tokeniser: Vec<u8>,
    tasks: Tasks,
}

impl Importer {
    pub fn new(choices: Choices) -> Self {
        let files = Files::default();
        Self { choices, files }
    }

    /// The file to [add](Self::add) next, or none when the bundle can be [made](Self::finish).
    pub fn wanted(&self) -> Result<Option<&'static str>> {
        match self
            .plan()
            .and_then(|_| self.files.first_of(&Weights::FILES))
        {
            Ok(_) => Ok(None),
            Err(Stop::Wants(name)) => Ok(Some(name)),
            Err(Stop::Fails(error)) => Err(error),
        }
    }

    /// Takes a file's bytes, or the news that the checkpoint has no such file.
    pub fn add(&mut self, name: &str, bytes: Option<Vec<u8>>) {
        self.files.0.insert(name.into(), bytes);
    }

    /// Adds each wanted file as `read` gives it, and finishes.
    pub fn run<E: From<Error>>(
        mut self,
        mut read: impl FnMut(&str) -> std::result::Result<Option<Vec<u8>>, E>,
    ) -> std::result::Result<Bundle, E> {
        while let Some(name) = self.wanted()? {
            self.add(name, read(name)?);
        }
        Ok(self.finish()?)
    }

    pub fn finish(self) -> Result<Bundle> {
        let Plan {
            mut translator,
            width,
            tokeniser,
            tasks: Tasks { from, mut targets },
        } = self.plan()?;
        let (file, bytes) = self.files.first_of(&Weights::FILES)?;
        let weights = Weights::read(file, bytes)?;
        let tied = tied_tensors(&mut translator, &weights);

        // Loading the model through a copier stores just the tensors that each half asks for.
        let precision = self.choices.precision.for_width(width);
        let [mut encoder, mut decoder] = [(); 2].map(|()| Copier::new(&weights, &tied, precision));
        translator
            .load_encoder(&mut encoder)?
            .load_decoder(&mut decoder)?;

        let sha256 = sha256(bytes);
        let pin = PINS.iter().find(|pin| pin.weights.1 == sha256);
        // A shipped predictor knows the states that follow the checkpoint's own prefix.
        let own_tasks = targets.keys().filter(|_| self.choices.prefix.is_none());
        let predictors: Vec<_> = own_tasks
            .filter_map(|to| shipped_predictor(&sha256, to))
            .collect();

        let mut files = BTreeMap::new();
        for (to, target) in &mut targets {
            let add = |bytes| add_file(&mut files, &format!("dictionary-{to}"), bytes);
            target.dictionary = shipped_dictionary(&from, to).map(add);
        }
        let manifest = Manifest {
            format: FORMAT_VERSION,
            from,
            checkpoint: CheckpointIdentity {
                name: pin.map(|pin| pin.repo.into()),
                revision: pin.map(|pin| pin.revision.into()),
                sha256,
            },
            translator,
            tokeniser: add_file(&mut files, "tokeniser", &tokeniser),
            encoder: add_stream(&mut files, "encoder", &encoder.finish()),
            decoder: add_stream(&mut files, "decoder", &decoder.finish()),
            targets,
        };
        manifest.validate()?;
        let mut bundle = Bundle { manifest, files };
        for (record, tensors) in predictors {
            bundle.set_predictor(record, tensors)?;
        }
        Ok(bundle)
    }

    fn plan(&self) -> std::result::Result<Plan, Stop> {
        #[derive(Deserialize)]
        struct Kind {
            model_type: String,
        }
        let Kind { model_type } = self.files.json(CONFIG)?;
        match &*model_type {
            "marian" => marian::plan(&self.files, &self.choices),
            "t5" | "mt5" => t5::plan(&self.files, &self.choices),
            _ => Err(Error::UnsupportedModel(format!(
                "its model_type is {model_type:?}, not \"marian\", \"t5\" or \"mt5\""
            )))?,
        }
    }
}

/// The names of the one tensor that embeds tokens, and perhaps is the output layer.
fn tied_tensors(translator: &mut Architecture, weights: &Weights) -> Vec<&'static str> {
    if let Architecture::Marian(config) = translator {
        return config.tied_tensors();
    }
    let Architecture::T5(config) = translator else {
        return vec![];
    };
    // transformers 5 calls every T5 tied, even one whose output layer it saves apart.
    let is_apart = config.scale_decoder_outputs == Some(false) && weights.has("lm_head.weight");
    config.tie_word_embeddings &= !is_apart;
    config.tied_tensors()
}
