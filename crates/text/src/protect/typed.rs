//! Text that the reader is told to type: `Type "yes"`, `Reply STOP`.

use std::ops::Range;

use crate::chars::Chars;
use crate::language::Language;
use crate::token::{QUOTES, Token};

/// How far a verb governs: words before the text ("type in the word"), and tokens in it.
#[derive(Clone, Copy)]
struct Reach {
    words: usize,
    tokens: usize,
}

const TYPING: Reach = Reach {
    words: 4,
    tokens: 40,
};
const SENDING: Reach = Reach {
    words: 1,
    tokens: 6,
};

/// The tokens from the quotation mark at `open` to its partner.
pub fn quotation(tokens: &[Token], open: usize, longest: usize) -> Option<Range<usize>> {
    let closers = if tokens[open].is_symbol("'‘") {
        "'’"
    } else {
        "\"”“»"
    };
    let length = tokens[open + 1..]
        .iter()
        .take(longest)
        .position(|token| token.is_symbol(closers))?;
    Some(open..open + length + 2)
}

/// The reach of the word at `index`, unless it is no verb, as in "this type of".
fn reach_of(tokens: &[Token], index: usize, language: &Language) -> Option<Reach> {
    let word = &tokens[index].text;
    let is_noun = || index > 1 && language.determiners.has(&tokens[index - 2].text);
    match language.typing.has(word) {
        true if !is_noun() => Some(TYPING),
        _ => language.sending.has(word).then_some(SENDING),
    }
}

pub fn protect(tokens: &mut [Token], language: &Language) {
    let has_small_letters = tokens
        .iter()
        .any(|token| token.is_word() && token.text.has_small());
    // The verb that governs, and the words since it or since the last typed text.
    let mut verb: Option<Reach> = None;
    let mut words_between = 0;
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let is_keyword = has_small_letters
            && token.is_lettered()
            && token.text.len() > 1
            && !token.text.has_small();
        // As in `Type "y" to go on, or "n" to stop`.
        let is_alternative = index > 1
            && language.clauses.has(&tokens[index - 2].text)
            && words_between <= 2 * TYPING.words;
        let typed = match verb.filter(|reach| words_between <= reach.words || is_alternative) {
            Some(reach) if token.is_symbol(QUOTES) && !tokens[index - 1].is_word() => {
                quotation(tokens, index, reach.tokens)
            }
            Some(_)
                if is_keyword
                    && (words_between == 0
                        || (is_alternative && tokens[..index].iter().any(|token| token.kept))) =>
            {
                Some(index..index + 1)
            }
            _ => None,
        };
        if let Some(typed) = typed {
            (index, words_between) = (typed.end, 1);
            tokens[typed].iter_mut().for_each(Token::keep);
            continue;
        }
        if token.is_word() {
            let reach = reach_of(tokens, index, language);
            (verb, words_between) = if reach.is_some() {
                (reach, 0)
            } else {
                (verb, words_between + 1)
            };
        }
        index += 1;
    }
}
