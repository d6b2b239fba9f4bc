//! Writes a translation's tokens out with their markup.

use std::ops::Range;

use super::Wrapper;
use super::placement::Place;
use crate::casing;
use crate::html::Escaper;
use crate::token::{Kind, Token};

/// The input bytes of each tag in the order of writing, with the token before which it goes.
fn tags(wrappers: &[Wrapper], places: &[Place]) -> Vec<(usize, Range<usize>)> {
    let mut children = vec![Vec::new(); wrappers.len() + 1];
    let mut order: Vec<usize> = (0..wrappers.len()).collect();
    order.sort_by_key(|&index| (places[index].tokens.start, places[index].tokens.end));
    for index in order.into_iter().rev() {
        children[wrappers[index].parent.unwrap_or(wrappers.len())].push(index);
    }
    // A stack of our own, since nesting may be deeper than the call stack allows.
    let mut path = vec![wrappers.len()];
    let mut tags = Vec::new();
    while let Some(&current) = path.last() {
        if let Some(child) = children[current].pop() {
            tags.push((
                places[child].tokens.start,
                wrappers[child].pair.open.clone(),
            ));
            path.push(child);
        } else {
            tags.extend(
                wrappers
                    .get(current)
                    .map(|wrapper| (places[current].tokens.end, wrapper.pair.close.clone())),
            );
            path.pop();
        }
    }
    tags
}

/// Text is escaped, and markup only ever comes from `copy`, which gives bytes of the input.
pub fn render(
    mut tokens: Vec<Token>,
    wrappers: &[Wrapper],
    places: &[Place],
    escaper: &Escaper,
    copy: &dyn Fn(Range<usize>) -> String,
) -> String {
    for (_, place) in wrappers
        .iter()
        .zip(places)
        .filter(|(wrapper, _)| wrapper.pair.is_capitals())
    {
        casing::shout(&mut tokens[place.tokens.clone()], &[]);
    }
    let mut tags = tags(wrappers, places).into_iter().peekable();
    let mut text = String::new();
    for index in 0..=tokens.len() {
        while let Some((_, tag)) = tags.next_if(|(before, _)| *before <= index) {
            text += &copy(tag);
        }
        match tokens.get(index) {
            Some(token) if token.kind == Kind::Element => text += &copy(token.span.clone()),
            Some(token) if token.kept && token.kind == Kind::Word && !token.span.is_empty() => {
                escaper.push_kept(&mut text, &token.text, &copy(token.span.clone()));
            }
            Some(token) => escaper.push(&mut text, &token.text),
            None => {}
        }
    }
    escaper.enclose(text)
}
