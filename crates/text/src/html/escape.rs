//! Entities: decoded on the way in, and spelled as they were on the way out.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tags::decode;
use crate::flat::{Excerpt, Flat, mark};

/// Where in the input a sentence stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Plain,
    Content,
    /// An attribute's value, with its quotation mark.
    Attribute(Option<char>),
}

/// Appends `range` of `html`, which has no tags.
pub fn push_decoded(flat: &mut Flat, html: &str, range: Range<usize>) {
    /// A browser drops this.
    const NAMELESS_TAG: &str = "</>";
    let text = &html[range.clone()];
    let mut copied = 0;
    for (at, found) in text.match_indices(|c| matches!(c, '&' | '<') || mark::is_any(c)) {
        let rest = &text[at..];
        let (length, decoded) = match found {
            "&" => {
                let name = rest[1..]
                    .bytes()
                    .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
                    .count();
                let length = 1 + name + usize::from(rest[1 + name..].starts_with(';'));
                (length, decode(&rest[..length]))
            }
            "<" if rest.starts_with(NAMELESS_TAG) => (NAMELESS_TAG.len(), mark::SILENT.to_string()),
            "<" => continue,
            _ => (found.len(), mark::VOID.to_string()),
        };
        // The input's own noncharacters are copied like elements, so they never act as marks.
        let is_forged = found == "&" && decoded.contains(mark::is_any);
        flat.push(&text[copied..at], range.start + copied..range.start + at);
        copied = at + length;
        let origin = range.start + at..range.start + copied;
        if is_forged {
            flat.push_mark(mark::VOID, origin)
        } else {
            flat.push(&decoded, origin)
        }
    }
    flat.push(&text[copied..], range.start + copied..range.end);
}

/// Writes text so that it stays text where it is going.
#[derive(Clone, Debug)]
pub struct Escaper {
    context: Context,
    entities: BTreeMap<char, String>,
}

impl Escaper {
    /// An escaper that uses the entities which `excerpt` of `input` used.
    pub fn new(context: Context, excerpt: Excerpt, input: &str) -> Self {
        let mut entities = BTreeMap::new();
        if context == Context::Plain {
            return Self { context, entities };
        }
        let mut reserved = vec![('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;")];
        match context {
            Context::Attribute(Some('\'')) => reserved.push(('\'', "&#39;")),
            Context::Attribute(_) => reserved.push(('"', "&quot;")),
            _ => {}
        }
        entities.extend(
            reserved
                .into_iter()
                .map(|(c, entity)| (c, entity.to_owned())),
        );
        for (at, c) in excerpt
            .text
            .char_indices()
            .filter(|(_, c)| !c.is_ascii_alphanumeric() && *c != ' ')
        {
            let written = &input[excerpt.origin(at..at + c.len_utf8())];
            if written.starts_with('&') && written.ends_with(';') && decode(written).chars().eq([c])
            {
                entities.insert(c, written.to_owned());
            }
        }
        Self { context, entities }
    }

    pub fn push(&self, html: &mut String, text: &str) {
        for c in text.chars() {
            match self.entities.get(&c) {
                Some(entity) => html.push_str(entity),
                None => html.push(c),
            }
        }
    }

    /// Appends kept `text` as it was `written`, since a template's `a && b` must not be escaped.
    /// Those bytes were text in this very context, and stay so unless what follows completes them.
    pub fn push_kept(&self, html: &mut String, text: &str, written: &str) {
        let is_open = written
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "#/!?-".contains(c))
            .ends_with(['&', '<']);
        let has_same_context = !matches!(self.context, Context::Plain | Context::Attribute(None));
        if has_same_context
            && !is_open
            && (written == text || (!written.contains('<') && decode(written) == text))
        {
            html.push_str(written);
        } else {
            self.push(html, text);
        }
    }

    /// `html` with the quotation marks that an attribute without any now needs.
    pub fn enclose(&self, html: String) -> String {
        if self.context == Context::Attribute(None) {
            format!("\"{html}\"")
        } else {
            html
        }
    }
}
