//! Flattens HTML into the text that a reader sees.
//!
//! No tree is built and nothing is serialised: markup is only ever copied from the input, so a
//! browser repairs the translation of a broken page as it repairs the page.

mod elements;
mod escape;
mod tags;

use std::ops::Range;

use html5gum::State;

pub use escape::{Context, Escaper};

use crate::flat::{Flat, mark};
use elements::Stack;
use tags::{Attribute, Markup, StartTag};

const TRANSLATED_ATTRIBUTES: [&str; 4] = ["alt", "title", "placeholder", "aria-label"];

/// The flat text of `html`, and the stretches of it that sentences cannot cross.
pub fn flatten(html: &str) -> (Flat, Vec<(Range<usize>, Context)>) {
    let mut reader = Reader {
        html,
        ..Reader::default()
    };
    tags::for_each(html, |markup, span| reader.read(markup, span));
    reader.read_text(html.len());

    let Reader {
        mut flat,
        attributes,
        ..
    } = reader;
    let mut blocks = Vec::new();
    let mut start = 0;
    for block in flat.text().split(mark::BREAK) {
        blocks.push((start..start + block.len(), Context::Content));
        start += block.len() + mark::BREAK.len_utf8();
    }
    for Attribute { value, quote, .. } in attributes {
        let start = flat.text().len();
        escape::push_decoded(&mut flat, html, value);
        blocks.push((start..flat.text().len(), Context::Attribute(quote)));
    }
    (flat, blocks)
}

#[derive(Default)]
struct Reader<'a> {
    html: &'a str,
    read_to: usize,
    flat: Flat,
    stack: Stack,
    attributes: Vec<Attribute>,
    /// The start and depth of an inline element that is left alone, while it can still move as one.
    movable: Option<(usize, usize)>,
    /// Whether a link or a button has ended with no word since.
    after_control: bool,
}

impl Reader<'_> {
    fn read(&mut self, markup: Markup, span: Range<usize>) -> Option<State> {
        self.read_text(span.start);
        self.read_to = span.end;
        match markup {
            Markup::Start(tag) => return self.start(tag, span),
            Markup::End(name) => self.end(&name, span),
            Markup::Other if self.stack.is_frozen() => {}
            // What the input's end cuts off would swallow any text after it.
            Markup::Other if span.end == self.html.len() => self.flat.push_mark(mark::BREAK, span),
            Markup::Other if self.html[span.clone()].starts_with("<?") => {
                self.read_to = self.instruction_end(span.end);
                self.push_slot(span.start..self.read_to);
            }
            Markup::Other => self.flat.push_mark(mark::SILENT, span),
        }
        None
    }

    fn read_text(&mut self, end: usize) {
        if !self.stack.is_frozen() {
            self.after_control &= self.html[self.read_to..end].trim().is_empty();
            escape::push_decoded(&mut self.flat, self.html, self.read_to..end);
        }
    }

    /// What the tag's own attributes say about translating it.
    fn wish(&self, tag: &StartTag) -> Option<bool> {
        tag.attributes.iter().find_map(|attribute| {
            let value = &self.html[attribute.value.clone()];
            match attribute.name.as_str() {
                "translate" if value.eq_ignore_ascii_case("no") => Some(false),
                "translate" if value.eq_ignore_ascii_case("yes") => Some(true),
                "class"
                    if value
                        .split_ascii_whitespace()
                        .any(|class| class == "notranslate") =>
                {
                    Some(false)
                }
                _ => None,
            }
        })
    }

    fn start(&mut self, tag: StartTag, span: Range<usize>) -> Option<State> {
        let depth = self.stack.depth();
        self.stack.make_way_for(&tag.name);
        let in_foreign = self.stack.foreign().is_some();
        let was_frozen = self.stack.is_frozen();
        let translates = self
            .wish(&tag)
            .filter(|_| !in_foreign)
            .unwrap_or(!was_frozen);
        let frozen = !translates || elements::is_left_alone(&tag.name);
        let is_foreign = in_foreign || matches!(tag.name.as_str(), "svg" | "math");
        let is_void = if is_foreign {
            tag.self_closing
        } else {
            elements::is_void(&tag.name)
        };

        let is_block = elements::is_block(&tag.name) && !in_foreign;
        if is_block || self.stack.depth() != depth || (was_frozen && !frozen) {
            self.end_sentence(span.clone());
        } else if !was_frozen {
            if self.after_control && elements::is_control(&tag.name) {
                self.end_sentence(span.clone());
            }
            match (is_void, frozen) {
                (true, _) if tag.name == "wbr" => self.flat.push_mark(mark::SILENT, span),
                (true, _) => self.flat.push_mark(mark::VOID, span),
                (false, true) => self.movable = Some((span.start, depth)),
                (false, false) => self.flat.push_mark(mark::OPEN, span),
            }
        }

        if translates {
            let is_translated =
                |attribute: &Attribute| TRANSLATED_ATTRIBUTES.contains(&attribute.name.as_str());
            self.attributes
                .extend(tag.attributes.into_iter().filter(is_translated));
        }
        let state = elements::content_state(&tag.name).filter(|_| !in_foreign);
        if !is_void {
            self.stack.push(tag.name, frozen);
        }
        state
    }

    fn end(&mut self, name: &str, span: Range<usize>) {
        let was_frozen = self.stack.is_frozen();
        let is_matched = self.stack.is_innermost(name);
        let is_block = elements::is_block(name) && self.stack.foreign().is_none();
        self.stack.end(name);
        match self.movable {
            _ if is_block => self.end_sentence(span),
            Some((start, depth)) if is_matched && depth == self.stack.depth() => {
                let is_noun = !matches!(name, "script" | "style" | "svg" | "textarea" | "iframe");
                self.flat.push_mark(
                    if is_noun { mark::ELEMENT } else { mark::VOID },
                    start..span.end,
                );
                self.movable = None;
            }
            Some(_) if is_matched => {}
            _ if was_frozen || self.stack.is_frozen() => self.end_sentence(span),
            _ if !is_matched => self.flat.push_mark(mark::STRAY, span),
            _ if self.flat.text().ends_with(mark::OPEN) => {
                let start = self.flat.pop().map_or(span.start, |open| open.start);
                self.push_slot(start..span.end);
            }
            _ => {
                self.flat.push_mark(mark::CLOSE, span);
                self.after_control |= elements::is_control(name);
            }
        }
    }

    /// The tokeniser ends `<?= $user->name ?>` at its first `>`, which is before byte `end`.
    fn instruction_end(&self, end: usize) -> usize {
        let text = self.html[end..].split('<').next().unwrap_or_default();
        let rest = text
            .find("?>")
            .filter(|_| !self.html[..end].ends_with("?>"));
        rest.map_or(end, |at| end + at + "?>".len())
    }

    /// Adds what a program will fill in. It reads as a word, unless it is attached to one.
    fn push_slot(&mut self, span: Range<usize>) {
        let is_attached = self
            .flat
            .text()
            .ends_with(|c: char| c.is_alphanumeric() || ".!?".contains(c));
        self.flat.push_mark(
            if is_attached {
                mark::SILENT
            } else {
                mark::VOID
            },
            span,
        );
    }

    fn end_sentence(&mut self, span: Range<usize>) {
        self.flat.push_mark(mark::BREAK, span);
        self.movable = None;
    }
}
