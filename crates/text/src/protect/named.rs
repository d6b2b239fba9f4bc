//! Ordinary words that name something exactly: `the code SUMMER`, `"annual report.docx"`.

use std::ops::Range;

use super::typed::quotation;
use crate::chars::Chars;
use crate::language::Language;
use crate::token::{QUOTES, Token};

const EXTENSIONS: &str = "csv doc docx exe gif html jpeg jpg json log md mov mp3 mp4 odt pdf png \
    ppt pptx rtf svg txt wav xls xlsx xml zip";
/// In tokens.
const LONGEST_NAME: usize = 16;

/// The word in capitals after the noun that opens `tokens`: "code SUMMER", "code is SPRING".
fn code(tokens: &[Token], language: &Language) -> Option<Range<usize>> {
    let is_link =
        |token: &Token| token.is_space() || token.is_symbol(":\"“'‘") || token.text == "is";
    let at = (1..tokens.len().min(6)).find(|&at| !is_link(&tokens[at]))?;
    let word = &tokens[at].text;
    let follows_verb = tokens[..at].iter().any(|token| token.text == "is");
    // "This code is INVALID."
    let is_stressed = language.function.has(word)
        || (follows_verb && (language.states.has(word) || word.ends_with("ED")));
    let is_capitals = word.len() > 1 && word.has_capital() && !word.has_small();
    (is_capitals && !is_stressed).then_some(at..at + 1)
}

/// The inside of the quotation that opens `tokens`, if it is the name of a file or a folder.
fn file_name(tokens: &[Token], language: &Language) -> Option<Range<usize>> {
    let inside = 1..quotation(tokens, 0, LONGEST_NAME)?.end - 1;
    let name = &tokens[inside.clone()];
    let (first, last) = (name.first()?, name.last()?);
    let is_path = |token: &Token| {
        token.kept && token.text.contains(['/', '\\']) && !token.text.contains("://")
    };
    let has_extension = last.text.rsplit_once('.').is_some_and(|(_, extension)| {
        let mut known = EXTENSIONS.split(' ');
        known.any(|known| known.eq_ignore_ascii_case(extension))
    });
    // "Please open the file notes.txt" is a sentence.
    let function_words = name.iter().filter(|word| language.function.has(&word.text));
    let is_name = !first.is_space() && function_words.count() <= 1;
    (is_name && (has_extension || is_path(first))).then_some(inside)
}

pub fn protect(tokens: &mut [Token], language: &Language) {
    for index in 0..tokens.len() {
        let rest = &mut tokens[index..];
        let found = match &rest[0] {
            token if token.is_symbol(QUOTES) => file_name(rest, language),
            token if token.text.has_small() && language.codes.has(&token.text) => {
                code(rest, language)
            }
            _ => None,
        };
        rest[found.unwrap_or_default()]
            .iter_mut()
            .for_each(Token::keep);
    }
}
