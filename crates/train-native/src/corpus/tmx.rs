//! Pairs in a translation memory.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::iter;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{file, tags};

/// Inline elements that hold the original document's own markup, and no text.
const CODES: [&str; 5] = ["bpt", "ept", "it", "ph", "ut"];
/// How many of a file's languages an error lists.
const MOST_LISTED: usize = 30;

/// One language's side of a translation unit.
#[derive(Default)]
struct Variant {
    language: String,
    text: String,
    /// Whether a placeholder, such as a line break, came after the text so far.
    is_parted: bool,
}

impl Variant {
    fn new(element: &BytesStart) -> Result<Self> {
        // TMX 1.1 has a plain `lang`.
        let language = element.try_get_attribute("xml:lang")?;
        let language = language.or(element.try_get_attribute("lang")?);
        Ok(Self {
            language: language.context("a tuv has no xml:lang")?.value.to_string(),
            ..Self::default()
        })
    }

    fn push(&mut self, text: &str) {
        if std::mem::take(&mut self.is_parted) {
            if self.text.ends_with(' ') && text.starts_with(' ') {
                self.text.pop();
            } else if !self.text.ends_with(' ') && text.starts_with(char::is_alphanumeric) {
                self.text.push(' ');
            }
        }
        self.text += text;
    }
}

struct Units<R> {
    reader: Reader<R>,
    line: usize,
    is_complete: bool,
}

impl<R: BufRead> Units<R> {
    fn next(&mut self) -> Result<Option<Vec<Variant>>> {
        let (mut variants, mut bytes) = (Vec::<Variant>::new(), Vec::new());
        let (mut in_segment, mut open_codes) = (false, 0);
        loop {
            self.line += bytes.drain(..).filter(|&byte| byte == b'\n').count();
            let event = match self.reader.read_event_into(&mut bytes) {
                Err(quick_xml::Error::Encoding(_)) => {
                    bail!("it is not UTF-8 text; save it as UTF-8")
                }
                event => event?,
            };
            let variant = variants
                .last_mut()
                .filter(|_| in_segment && open_codes == 0);
            match (event, variant) {
                (Event::Start(element), variant) => match element.local_name().as_ref() {
                    "tuv" => variants.push(Variant::new(&element)?),
                    "seg" => in_segment = true,
                    name if CODES.contains(&name) => {
                        open_codes += 1;
                        variant
                            .into_iter()
                            .for_each(|open| open.is_parted |= name == "ph");
                    }
                    _ => {}
                },
                (Event::End(element), _) => match element.local_name().as_ref() {
                    "tu" => return Ok(Some(variants)),
                    "seg" => in_segment = false,
                    "tmx" => self.is_complete = true,
                    name => open_codes -= usize::from(CODES.contains(&name)),
                },
                (Event::Text(text), Some(variant)) => variant.push(&text),
                (Event::CData(text), Some(variant)) => variant.push(&text),
                (Event::GeneralRef(name), Some(variant)) => {
                    variant.push(&unescape(&format!("&{};", &*name))?)
                }
                (Event::Eof, _) if self.is_complete => return Ok(None),
                (Event::Eof, _) => {
                    bail!("it ends without </tmx>, so it is cut short or is not TMX")
                }
                _ => {}
            }
        }
    }
}

/// The units that have both `languages`.
pub fn sides(
    path: &Path,
    languages: &[String; 2],
) -> Result<impl Iterator<Item = Result<[String; 2]>>> {
    // Translation tools write UTF-16 as often as UTF-8.
    let text = (DecodeReaderBytesBuilder::new().utf8_passthru(true)).build(file::open(path)?);
    let mut reader = Reader::from_reader(BufReader::new(text));
    reader.config_mut().expand_empty_elements = true;
    let mut units = Units {
        reader,
        line: 1,
        is_complete: false,
    };
    let (mut offered, mut has_pairs) = (BTreeSet::new(), false);
    let name = path.display();

    let mut next = move || {
        while let Some(mut variants) =
            (units.next()).with_context(|| format!("cannot read {name} at line {}", units.line))?
        {
            let fit = |at: usize, side: usize| tags::fit(&variants[at].language, &languages[side]);
            if let [Some(source), Some(reference)] = tags::best_two(variants.len(), fit) {
                has_pairs = true;
                let text = |at: usize| std::mem::take(&mut variants[at].text);
                return Ok(Some([source, reference].map(text)));
            }
            let room = MOST_LISTED - offered.len();
            offered.extend(
                variants
                    .into_iter()
                    .map(|variant| variant.language)
                    .take(room),
            );
        }
        ensure!(
            has_pairs || offered.is_empty(),
            "{name} has no unit in both {}; its languages are {}",
            languages.join(" and "),
            Vec::from_iter(offered.clone()).join(", ")
        );
        Ok(None)
    };
    Ok(iter::from_fn(move || next().transpose()))
}
