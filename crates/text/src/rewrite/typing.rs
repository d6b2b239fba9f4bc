//! Text as typed on a phone, without apostrophes, capitals or a final stop.

use crate::casing::capitalised;
use crate::chars::Chars;
use crate::language::Language;
use crate::meaning::cues::Cues;
use crate::token::Token;

/// Fewer words are a label more often than a sentence.
const SHORTEST_SENTENCE: usize = 3;

/// Whether the token at `index` is part of something longer, as the "i" of "i.e." and "(i)" is.
fn is_attached(tokens: &[Token], index: usize) -> bool {
    let is_letter = tokens[index].text.len() == 1;
    let follows = index > 0 && tokens[index - 1].is_symbol("-./(") && is_letter;
    follows
        || match &tokens[index + 1..] {
            [sign, next, ..] if sign.is_symbol("-./") => next.is_word(),
            [next, ..] => is_letter && !next.is_space() && !next.is_symbol("?!,"),
            [] => false,
        }
}

/// Gives words their apostrophes and capitals back. Says whether any lacked them.
pub fn mend(tokens: &mut [Token], language: &Language) -> bool {
    let cues = Cues::of(language);
    let words: Vec<usize> = (0..tokens.len())
        .filter(|&at| tokens[at].is_lettered())
        .collect();
    let is_all_small = words.len() >= SHORTEST_SENTENCE
        && tokens[words[0]].text.starts_small()
        && !(words[1..].iter())
            .any(|&at| tokens[at].text.has_capital() && !tokens[at].text.starts_with('I'));
    let mut is_mended = false;
    for (place, &index) in words.iter().enumerate() {
        let word = &tokens[index].text;
        if (word.has_capital() && (place > 0 || !word.has_small())) || is_attached(tokens, index) {
            continue;
        }
        let small = word.to_lowercase();
        // "ill", "its" and "lets" are words too.
        let opener = cues.typed_openers.get(small.as_str()).filter(|_| {
            let next = words.get(place + 1).map(|&next| tokens[next].text.as_str());
            place == 0
                && next.is_some_and(|next| cues.typed_before.has(next) || next.ends_with("ing"))
        });
        let mended = cues.typed.get(small.as_str()).or(opener);
        let name = || {
            let usual = language
                .lexicon
                .usual(word)
                .filter(|usual| usual.has_capital());
            usual.filter(|_| is_all_small && word.len() > 3)
        };
        if let Some(usual) = mended.copied().or_else(name) {
            let usual = if word.starts_capital() {
                capitalised(usual)
            } else {
                usual.to_owned()
            };
            is_mended |= mended.is_some() && usual != *word;
            tokens[index].text = usual;
        }
    }
    is_mended
}

/// Whether `tokens` are a sentence that lacks its capital or its stop, and not a label or a heading.
pub fn is_unfinished(tokens: &[Token], language: &Language) -> bool {
    let cues = Cues::of(language);
    let words: Vec<&Token> = tokens.iter().filter(|token| token.is_word()).collect();
    let has_subject = || {
        let first = words[0].text.to_lowercase();
        cues.subjects.has(&first)
            || cues.negations.has(&first)
            || closing_mark(tokens, language) == "?"
    };
    let is_open = tokens.last().is_some_and(Token::is_content);
    !cues.subjects.is_empty()
        && words.len() >= SHORTEST_SENTENCE
        && (tokens[0].text.starts_small() && tokens[0].is_lettered() || is_open && has_subject())
}

/// The sign that ends `tokens` as a sentence.
pub fn closing_mark(tokens: &[Token], language: &Language) -> &'static str {
    let cues = Cues::of(language);
    let words = tokens.iter().filter(|token| token.is_word());
    let words: Vec<String> = words.take(4).map(|word| word.text.to_lowercase()).collect();
    let asks = match &words[..] {
        [first, rest @ ..] if cues.question_words.has(first) => {
            first.contains('\'') || rest.iter().any(|word| cues.auxiliaries.has(word))
        }
        // "Do it" and "have a seat" are orders.
        [first, second, ..] if ["do", "have"].contains(&first.as_str()) => {
            ["i", "you", "we", "they"].contains(&second.as_str())
        }
        [first, second, ..] => {
            cues.auxiliaries.has(first)
                && (cues.subjects.has(second) || first == "is" || language.determiners.has(second))
        }
        _ => false,
    };
    if asks { "?" } else { "." }
}
