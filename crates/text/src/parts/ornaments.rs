//! Emoji and signs that decorate a sentence and take no part in its grammar.

use std::ops::Range;

use crate::chars::{Chars, is_emoji};
use crate::language::Language;
use crate::protect::patterns::is_emoticon;
use crate::token::{DOUBLE_QUOTES, Kind, QUOTES, Token};

/// How many tokens from an emoji are searched for words.
const NEAR: usize = 32;

fn is_picture(token: &Token) -> bool {
    token.kind == Kind::Symbol && (token.text.contains(is_emoji) || is_emoticon(&token.text))
}

fn two_words<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<&'a str> {
    let words = tokens.take(NEAR).filter(|token| token.is_word());
    words.take(2).map(|word| word.text.as_str()).collect()
}

/// Whether an emoji starts at `index` that stands between clauses like a comma, as in
/// "Great job 🎉 see you soon", and unlike "I ❤️ you" or "the 🐶 barks".
pub fn emoji_parts_clauses(tokens: &[Token], index: usize, language: &Language) -> bool {
    if !is_picture(&tokens[index]) || is_picture(&tokens[index - 1]) {
        return false;
    }
    let (before, after) = tokens.split_at(index);
    let is_question = after.iter().take(NEAR).any(|token| token.is_symbol("?"));
    let opens_sentence = |word: &str| word.starts_capital() && language.lexicon.is_ordinary(word);
    let opens_clause = |word: &str| language.clauses.has(word) && !["and", "or"].contains(&word);
    match (
        &two_words(before.iter().rev())[..],
        &two_words(after.iter())[..],
    ) {
        ([last, ..], _) if language.joining.has(last) => false,
        ([_, ..], []) => !is_question,
        ([_, ..], [next, ..]) if opens_sentence(next) => true,
        ([last, ..], _) if language.function.has(last) => false,
        ([_, _], [next, _]) => !language.joining.has(next) || opens_clause(next),
        ([_], [_, _]) => true,
        _ => false,
    }
}

/// `range` without ornaments, footnotes, or a quotation mark whose partner is elsewhere.
pub fn trimmed(tokens: &[Token], range: Range<usize>, sheds_punctuation: bool) -> Range<usize> {
    let is_quote = |token: &&Token| token.is_symbol(DOUBLE_QUOTES);
    let has_lone_quote = tokens[range.clone()].iter().filter(is_quote).count() == 1;
    let is_ornament = |token: &Token| match (token.kind, token.kept) {
        (Kind::Symbol, true) => {
            !token.is_symbol(QUOTES) && !token.text.starts_with(char::is_numeric)
        }
        (Kind::Symbol, false) => token.is_symbol("*_|=•") || (has_lone_quote && is_quote(&token)),
        _ => token.is_space(),
    };
    let leads = |at: usize| {
        // "¥500"
        let touches_word = tokens
            .get(at + 1)
            .is_some_and(|next| next.kind == Kind::Word);
        let is_sign = tokens[at].kept && touches_word && !is_picture(&tokens[at]);
        (is_ornament(&tokens[at]) && !is_sign) || tokens[at].is_symbol(",;>")
    };
    let trails = |at: usize| {
        let is_footnote =
            at > 0 && tokens[at].kind == Kind::Element && tokens[at - 1].is_symbol(".!?");
        is_ornament(&tokens[at])
            || is_footnote
            || (sheds_punctuation && tokens[at].is_symbol(",;:，、；：،؛"))
    };
    let start = range.clone().find(|&at| !leads(at)).unwrap_or(range.end);
    start
        ..(start..range.end)
            .rfind(|&at| !trails(at))
            .map_or(start, |last| last + 1)
}
