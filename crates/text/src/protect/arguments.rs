//! `$1` and `$2`, where they are arguments and not prices.

use crate::language::Language;
use crate::token::Token;

/// Keeps each `$` and its digit as one token, unless the sentence is plainly about money.
pub fn protect(tokens: &mut Vec<Token>, language: &Language) {
    let is_amount = |&at: &usize| {
        tokens[at - 1].is_symbol("$")
            && tokens[at].is_word()
            && tokens[at].text.starts_with(char::is_numeric)
    };
    let amounts: Vec<usize> = (1..tokens.len()).filter(is_amount).collect();
    let is_price = |&at: &usize| {
        let is_scaled = |next: &Token| language.scales.has(&next.text);
        let names_currency = at > 1 && tokens[at - 2].is_lettered();
        tokens[at].text.len() > 1 || tokens.get(at + 2).is_some_and(is_scaled) || names_currency
    };
    let has = |digit: &str| amounts.iter().any(|&at| tokens[at].text == digit);
    let is_about_money = || tokens.iter().any(|word| language.money.has(&word.text));
    if amounts.is_empty()
        || amounts.iter().any(is_price)
        || (!(has("1") && has("2")) && is_about_money())
    {
        return;
    }
    for at in amounts {
        tokens[at].text.insert(0, '$');
        tokens[at].span.start = tokens[at - 1].span.start;
        tokens[at].kept = true;
        tokens[at - 1].text.clear();
    }
    tokens.retain(|token| !token.text.is_empty());
}
