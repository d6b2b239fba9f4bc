//! Digits of other scripts, such as "٤٢" and "４２", become those that every check can read.

use crate::chars::is_digit;
use crate::token::{Kind, Token};

/// The zero of each row of ten: Arabic, Persian, Devanagari, Bengali, Thai and full width.
const ZEROS: [char; 6] = ['٠', '۰', '०', '০', '๐', '０'];

fn plain_digit(c: char) -> Option<char> {
    let value = |zero: &char| u32::from(c).checked_sub(u32::from(*zero));
    let mut values = ZEROS.iter().filter_map(value);
    values.find_map(|value| char::from_digit(value, 10))
}

fn plain_separator(token: &Token) -> Option<&'static str> {
    match token.text.as_str() {
        "." | "٫" | "．" => Some("."),
        "," | "٬" => Some(","),
        _ => None,
    }
}

/// Makes one token of each such number.
pub fn respell(tokens: &mut Vec<Token>) {
    let mut respelled: Vec<Token> = Vec::with_capacity(tokens.len());
    let is_number = |token: &Token| token.is_word() && token.text.ends_with(is_digit);
    for token in tokens.drain(..) {
        let Some(digit) = token
            .text
            .chars()
            .next()
            .and_then(plain_digit)
            .filter(|_| !token.kept)
        else {
            respelled.push(token);
            continue;
        };
        if let [.., number, sign] = &mut respelled[..]
            && is_number(number)
            && let Some(separator) = plain_separator(sign)
        {
            number
                .text
                .extend([separator, digit.encode_utf8(&mut [0; 4])]);
            number.span.end = token.span.end;
            respelled.pop();
        } else if let Some(number) = respelled.last_mut().filter(|last| is_number(last)) {
            number.text.push(digit);
            number.span.end = token.span.end;
        } else {
            respelled.push(Token {
                kind: Kind::Word,
                text: digit.into(),
                ..token
            });
        }
    }
    *tokens = respelled;
}
