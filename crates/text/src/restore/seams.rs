//! Where translated pieces meet. Some scripts need a space there, and others must have none.

use crate::language::Language;
use crate::script::is_wide_sign;
use crate::token::{Kind, Token};

/// Commas, semicolons and colons of other scripts, with their plain forms.
const SIGNS: [(&str, &str); 6] = [
    ("，", ","),
    ("、", ","),
    ("،", ","),
    ("；", ";"),
    ("؛", ";"),
    ("：", ":"),
];

/// The `copied` tokens between two translated parts, as the target writes them.
pub fn between(copied: &[Token], [source, target]: [&Language; 2]) -> Vec<Token> {
    let mut tokens = copied.to_vec();
    if source.scripts == target.scripts {
        return tokens;
    }
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Symbol) {
        let plain = SIGNS.iter().find(|(sign, _)| *sign == token.text);
        let plain = plain.map_or(&*token.text, |(_, plain)| plain);
        let mut wide = SIGNS
            .iter()
            .filter(|(sign, _)| sign.starts_with(is_wide_sign));
        token.text = match target.comma {
            Some(comma) if plain == "," => comma,
            Some(_) => wide
                .find(|(_, narrow)| *narrow == plain)
                .map_or(plain, |(sign, _)| sign),
            None => plain,
        }
        .to_owned();
    }
    if target.comma.is_some() {
        tokens.dedup_by(|next, sign| next.is_space() && sign.text.ends_with(is_wide_sign));
    } else if source.is_unspaced() && !tokens.last().is_some_and(Token::is_space) {
        tokens.push(Token::space());
    }
    tokens
}
