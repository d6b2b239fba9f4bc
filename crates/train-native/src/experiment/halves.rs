//! One half of a corpus for the translators, and the other for the predictors.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use qhat_core::bundle::FileEntry;

use crate::corpus::{Corpus, Pair};

/// A source's checksum chooses its half, so no predictor learns from a sentence that its
/// translator has seen.
pub fn split(corpus: &Corpus, languages: [&str; 2], folder: &Path) -> Result<[Corpus; 2]> {
    let paths = ["translator", "predictor"]
        .map(|half| ["src", "ref"].map(|side| folder.join(format!("{half}.{side}"))));
    let unwritable = || format!("cannot write in {}", folder.display());
    fs::create_dir_all(folder).with_context(unwritable)?;
    let files = paths
        .as_flattened()
        .iter()
        .map(|path| File::create(path).map(BufWriter::new));
    let mut files = files
        .collect::<Result<Vec<_>, _>>()
        .with_context(unwritable)?;

    for pair in corpus.pairs() {
        let Pair { source, reference } = pair?;
        let is_second = FileEntry::describe("", source.as_bytes()).sha256.as_str() >= "8";
        for (file, line) in files[2 * usize::from(is_second)..]
            .iter_mut()
            .zip([source, reference])
        {
            writeln!(file, "{line}").with_context(unwritable)?;
        }
    }
    files
        .iter_mut()
        .try_for_each(Write::flush)
        .with_context(unwritable)?;
    let [first, second] =
        paths.map(|[sources, references]| Corpus::new(&sources, Some(&references), languages));
    Ok([first?, second?])
}
