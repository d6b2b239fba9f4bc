//! Tags and comments with their places in the input, from the html5gum tokeniser.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Error, Span, State, StringReader, Tokenizer};

pub struct Attribute {
    pub name: String,
    /// Without its quotes.
    pub value: Range<usize>,
    pub quote: Option<char>,
}

#[derive(Default)]
pub struct StartTag {
    pub name: String,
    pub attributes: Vec<Attribute>,
    pub self_closing: bool,
}

pub enum Markup {
    Start(StartTag),
    End(String),
    /// A comment, a doctype, or a tag that the input's end cuts off.
    Other,
}

type Found = (Markup, Range<usize>);
type Callback<'a> = &'a mut dyn FnMut(CallbackEvent<'_>, Span<usize>) -> Option<Found>;

/// Each type of callback would add a quarter of a megabyte of WebAssembly, so there is only one.
fn tokenizer<'a>(
    html: &'a str,
    callback: Callback<'a>,
) -> Tokenizer<StringReader<'a>, CallbackEmitter<Callback<'a>, Found, usize>> {
    Tokenizer::new_with_emitter(html, CallbackEmitter::new(callback))
}

fn string(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}

/// The attribute whose name ends at `name_end`.
fn attribute(html: &str, name: String, name_end: usize) -> Option<Attribute> {
    let rest = html
        .get(name_end..)?
        .trim_ascii_start()
        .strip_prefix('=')?
        .trim_ascii_start();
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''));
    let rest = &rest[usize::from(quote.is_some())..];
    let length =
        rest.find(|c: char| quote.map_or(c == '>' || c.is_ascii_whitespace(), |quote| c == quote))?;
    let start = html.len() - rest.len();
    Some(Attribute {
        name,
        value: start..start + length,
        quote,
    })
}

/// Calls `visit` on all but the text. It answers with the next state, if that changes.
pub fn for_each(html: &str, mut visit: impl FnMut(Markup, Range<usize>) -> Option<State>) {
    let mut open: Option<(StartTag, usize)> = None;
    let mut is_cut_off = false;
    let mut text_end = 0;
    let mut callback = |event: CallbackEvent<'_>, span: Span<usize>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                open = Some((
                    StartTag {
                        name: string(name),
                        ..StartTag::default()
                    },
                    span.start,
                ));
            }
            CallbackEvent::AttributeName { name } => {
                open.as_mut()?
                    .0
                    .attributes
                    .extend(attribute(html, string(name), span.end));
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let (tag, start) = open.take()?;
                return Some((
                    Markup::Start(StartTag {
                        self_closing,
                        ..tag
                    }),
                    start..span.end,
                ));
            }
            CallbackEvent::EndTag { name } => {
                return Some((Markup::End(string(name)), span.start..span.end));
            }
            CallbackEvent::String { .. } => text_end = span.end,
            CallbackEvent::Error(error) => is_cut_off |= error == Error::EofInTag,
            CallbackEvent::AttributeValue { .. } => {}
            _ => return Some((Markup::Other, span.start..span.end)),
        }
        None
    };
    let mut tokenizer = tokenizer(html, &mut callback);
    let mut markup_end = 0;
    while let Some(Ok((markup, span))) = tokenizer.next() {
        let start = span.start.max(markup_end);
        markup_end = span.end.min(html.len());
        if let Some(state) = visit(markup, start..markup_end) {
            tokenizer.set_state(state);
        }
    }
    drop(tokenizer);
    if is_cut_off {
        visit(Markup::Other, text_end.max(markup_end)..html.len());
    }
}

/// `text`, which has no tags, with its entities decoded.
pub fn decode(text: &str) -> String {
    let mut decoded = String::new();
    let mut callback = |event: CallbackEvent<'_>, _| {
        if let CallbackEvent::String { value } = event {
            decoded += &string(value);
        }
        None
    };
    tokenizer(text, &mut callback).for_each(drop);
    decoded
}
