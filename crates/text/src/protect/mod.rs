//! Decides what goes around the model, and carries it there and back.

mod arguments;
pub mod colours;
pub mod commands;
pub mod enclosed;
mod labels;
mod named;
pub mod ordinals;
pub mod patterns;
pub mod placeholders;
pub mod shapes;
pub mod stand_ins;
pub mod terms;
mod typed;
pub mod unwritable;

use crate::language::Language;
use crate::token::Token;

/// Keeps what only the words around it show to be literal.
pub fn by_context(tokens: &mut Vec<Token>, language: &Language) {
    arguments::protect(tokens, language);
    typed::protect(tokens, language);
    named::protect(tokens, language);
    commands::protect(tokens, language);
}
