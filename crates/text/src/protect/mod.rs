//! Decides what goes around the model, and carries it there and back.

pub mod enclosed;
mod labels;
pub mod patterns;
mod placeholders;
mod shapes;
pub mod stand_ins;
pub mod terms;
pub mod typed;
pub mod unwritable;
