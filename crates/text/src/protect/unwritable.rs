//! Keeps whatever the tokeniser would lose or alter.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::chars::{Chars, is_digit, is_emoji};
use crate::checks::numbers;
use crate::language::Language;
use crate::script::{is_clinging, is_wide_sign};
use crate::token::{Kind, QUOTES, Token};
use crate::{Setup, UNKNOWN};

/// How a token that is not kept is shown to the model.
pub fn for_model(token: &Token) -> &str {
    match token.text.as_str() {
        _ if token.is_space() => " ",
        "…" => "...",
        "\u{2010}" | "\u{2011}" => "-",
        text => text,
    }
}

/// The plain spelling of an ordinary word with a ligature or an optional accent: "ﬁnal", "naïve".
fn plain_spelling(token: &Token, language: &Language) -> Option<String> {
    let plain: String = token
        .text
        .nfkd()
        .filter(|&c| !is_combining_mark(c))
        .collect();
    let has_ligature = token.text.contains(|c| matches!(c, 'ﬀ'..='ﬆ'));
    let may_be_name = token.is_capitalised() && token.text.nfd().any(is_combining_mark);
    let is_known = plain.len() > 3 && language.lexicon.is_ordinary(&plain) && !may_be_name;
    (token.is_word() && plain.is_ascii() && (has_ligature || is_known)).then_some(plain)
}

/// What a tokeniser's own normalisation makes of a language's forms: "？" of "?", say.
fn normal_spelling(token: &Token, language: &Language) -> Option<String> {
    let is_own = token.text.starts_with(is_wide_sign) || token.is_word();
    let letters = token.text.nfkc().filter(|&c| c != '\u{200D}');
    (is_own && !language.is_latin()).then(|| {
        letters
            .map(|c| if c == '\u{200C}' { ' ' } else { c })
            .collect()
    })
}

/// Whether `token` is the number or the short name beside a sign, as in "x < 3" or "m²".
fn is_operand(token: &Token, touches: bool, language: &Language) -> bool {
    let is_number = token.text.contains(is_digit);
    let is_variable = token.text.chars().count() == 1 && !token.text.starts_with(is_clinging);
    let is_unknown = language.lexicon.is_thorough() && !language.lexicon.is_ordinary(&token.text);
    token.is_word()
        && (is_number || is_variable || (touches && (token.text.len() < 3 || is_unknown)))
}

/// Keeps the operands of the kept sign at `index` along with it.
fn keep_operands(tokens: &mut [Token], index: usize, languages: [&Language; 2]) {
    let spans_spaces = tokens[index].is_symbol("<≤≥≠≈±×÷^~−");
    for step in [-1, 1] {
        let near = |distance: isize| {
            index
                .checked_add_signed(step * distance)
                .filter(|&at| at < tokens.len())
        };
        let touches = near(1).is_some_and(|at| !tokens[at].is_space());
        let operand = if touches {
            near(1)
        } else {
            near(2).filter(|_| spans_spaces)
        };
        if let Some(at) = operand.filter(|&at| is_operand(&tokens[at], touches, languages[0])) {
            // "1,500" would read as a decimal in German.
            if tokens[at].text.contains(languages[0].thousands.as_slice()) {
                numbers::guard(&mut tokens[at], languages);
            }
            tokens[at].kept = true;
        }
    }
}

/// Keeps the "Paulo" of a kept "São" at `index`, and the "Iker" before a kept "Núñez".
fn keep_whole_name(tokens: &mut [Token], index: usize, language: &Language) {
    let is_name = |token: &Token| {
        token.kind == Kind::Word && token.is_capitalised() && token.text.has_small()
    };
    if !tokens[index].kept || !is_name(&tokens[index]) || tokens[index].text.is_ascii() {
        return;
    }
    for at in [index.wrapping_sub(2), index + 2] {
        let is_joined = |at: usize| tokens[at.midpoint(index)].is_space();
        if tokens.get(at).is_some_and(|other| {
            is_name(other)
                && is_joined(at)
                && !language.lexicon.is_ordinary(&other.text)
                && (at > index || !language.lexicon.knows(&other.text))
        }) {
            tokens[at].kept = true;
        }
    }
}

pub fn protect(tokens: &mut [Token], setup: &Setup) {
    let (vocabulary, language) = (setup.vocabulary, Language::of(setup.source));
    let shown: Vec<_> = tokens
        .iter()
        .filter(|token| !token.kept && !token.is_space())
        .map(for_model)
        .collect();
    let all_is_writable = shown.is_empty() || vocabulary.round_trips(&shown.join(" "));
    for token in tokens
        .iter_mut()
        .filter(|token| !token.kept && !token.is_space())
    {
        // "<" opens the special tokens of every model family.
        token.kept = token.kind != Kind::Word
            && token
                .text
                .contains(|c| is_emoji(c) || c == UNKNOWN || c == '<');
        if !token.kept && !all_is_writable && !vocabulary.round_trips(for_model(token)) {
            let plain =
                normal_spelling(token, language).or_else(|| plain_spelling(token, language));
            match plain.filter(|plain| vocabulary.round_trips(plain)) {
                Some(plain) => token.text = plain,
                None => token.kept = true,
            }
        }
    }
    for index in 0..tokens.len() {
        let token = &tokens[index];
        if token.kept
            && token.kind != Kind::Word
            && !token.text.contains(is_emoji)
            && !token.is_symbol(QUOTES)
        {
            keep_operands(tokens, index, setup.languages());
        }
        keep_whole_name(tokens, index, language);
    }
}
