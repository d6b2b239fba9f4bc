//! HTML for a fallback translator, which reads and writes plain text and so cannot add markup.

use qhat_core::Result;
use qhat_core::pipeline::Options;
use qhat_core::text::{Document, Ending, Output, Setup, Vocabulary};
use wasm_bindgen::prelude::*;

/// A fallback is taken to know every character, and to read a sentence of any length.
struct Boundless;

impl Vocabulary for Boundless {
    fn count(&self, text: &str) -> usize {
        text.split_whitespace().count()
    }

    fn round_trips(&self, _: &str) -> bool {
        true
    }
}

/// A text that the pipeline has read, with the same sentences at the same indices.
#[wasm_bindgen]
pub struct Markup {
    document: Document,
    options: Options,
    from: String,
    to: String,
}

impl Markup {
    pub(crate) fn new(text: String, options: Options, from: String, to: String) -> Result<Self> {
        Ok(Self {
            document: Document::parse(text, options.format, &from)?,
            options,
            from,
            to,
        })
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            source: &self.from,
            target: &self.to,
            vocabulary: &Boundless,
            max_tokens: usize::MAX,
            terms: &self.options.terms,
            dictionary: None,
        }
    }
}

#[wasm_bindgen]
impl Markup {
    /// The plain texts to translate for one sentence.
    pub fn parts(&self, sentence: usize) -> Vec<String> {
        let prepared = self.document.prepare(sentence, &self.setup());
        prepared.parts().to_vec()
    }

    /// The sentence's translation from those of its parts, escaped and with its markup.
    pub fn restore(&self, sentence: usize, translations: Vec<String>) -> String {
        let (setup, ending) = (self.setup(), Ending::Complete);
        let output = |text| Output { text, ending };
        let outputs: Vec<_> = translations.into_iter().map(output).collect();
        let prepared = self.document.prepare(sentence, &setup);
        prepared.finish(&outputs, &setup).translation
    }
}
