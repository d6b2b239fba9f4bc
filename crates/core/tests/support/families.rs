//! The small checkpoints of `fixtures/checkpoints.py`, which has the PyTorch that made their numbers.

use std::collections::BTreeMap;

use burn::tensor::Device;
use qhat_core::bundle::{Bundle, Choices, Importer, Precision};
use qhat_core::{Error, Result};

use super::load;
use super::reference::{assert_same_greedy_output, cases, largest_gap};

/// Held in the program, as a browser's tests can read no folder.
pub struct Checkpoint {
    files: &'static [(&'static str, &'static [u8])],
    expected: &'static str,
    prefix: Option<&'static str>,
}

macro_rules! checkpoint {
    ($folder:literal, $prefix:expr, $($file:literal),*) => {
        Checkpoint {
            files: &[$(($file, include_bytes!(concat!("../fixtures/", $folder, "/", $file)))),*],
            expected: include_str!(concat!("../fixtures/", $folder, "/expected.jsonl")),
            prefix: $prefix,
        }
    };
}

macro_rules! marian {
    ($folder:literal, $($file:literal),*) => {
        checkpoint!(
            $folder, None, "config.json", "tokenizer_config.json", "source.spm", "target.spm",
            "vocab.json", $($file),*
        )
    };
}

/// Language tokens, swish, and PyTorch's legacy layout.
pub const MARIAN_SHARED: Checkpoint = marian!("marian-shared", "pytorch_model.bin");
/// Two vocabularies, pieces for bytes, and safetensors in f16.
pub const MARIAN_SEPARATE: Checkpoint =
    marian!("marian-separate", "target_vocab.json", "model.safetensors");
/// An output layer of its own, and strided bf16 in PyTorch's zip layout.
pub const MARIAN_UNTIED: Checkpoint = marian!("marian-untied", "pytorch_model.bin");
/// Like a fine-tune of flan-t5.
pub const T5_GATED: Checkpoint = checkpoint!(
    "t5-gated",
    Some("into French: "),
    "config.json",
    "spiece.model",
    "model.safetensors"
);
pub const CHECKPOINTS: [Checkpoint; 4] = [MARIAN_SHARED, MARIAN_SEPARATE, MARIAN_UNTIED, T5_GATED];

impl Checkpoint {
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let owned = |&(name, bytes): &(&str, &[u8])| (name.into(), bytes.into());
        self.files.iter().map(owned).collect()
    }

    pub fn choices(&self) -> Choices {
        Choices {
            to: Some("fr".into()),
            from: self.prefix.map(|_| "en".into()),
            prefix: self.prefix.map(Into::into),
            precision: Precision::F32,
        }
    }

    pub async fn agrees_with_transformers(&self, device: &Device) {
        let cases = cases(self.expected);
        let model = |precision| {
            let bundle = import_with(
                &self.files(),
                Choices {
                    precision,
                    ..self.choices()
                },
            );
            load(bundle.unwrap().into_files(), device).unwrap()
        };
        let [exact, rounded] = [Precision::F32, Precision::FINEST].map(model);
        let gaps = [
            largest_gap(&exact, &cases).await,
            largest_gap(&rounded, &cases).await,
        ];
        println!("log-probabilities in floats and in integers are within {gaps:?}");
        // Rounding tells on rows of 16 random weights, at the worst of some 200 tokens.
        assert!(gaps[0] < 1e-3 && gaps[1] < 1.0, "{gaps:?}");
        assert_same_greedy_output(&exact, cases.last().unwrap()).await;
    }
}

pub fn import_with(files: &BTreeMap<String, Vec<u8>>, choices: Choices) -> Result<Bundle> {
    Importer::new(choices).run(|name| Ok::<_, Error>(files.get(name).cloned()))
}
