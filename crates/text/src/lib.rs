//! Everything between a user's text and a translator's tokens.
//!
//! A [`Document`] finds the sentences. Each becomes a [`Prepared`] text that the model can read
//! without loss, and the model's [`Output`] is restored and checked until it is [`Finished`].

mod attempt;
mod casing;
mod chars;
mod checks;
#[doc(hidden)]
pub mod corpus;
mod document;
mod draft;
mod finding;
mod flat;
mod html;
mod language;
mod markup;
mod meaning;
mod origin;
mod parts;
mod plan;
mod prepared;
mod protect;
mod reading;
mod restore;
mod rewrite;
mod script;
mod segment;
mod setup;
mod split;
mod token;

pub use checks::foreign::is_foreign;
pub use document::{Document, Error, Format, MAX_INPUT_BYTES};
pub use finding::{Finding, Verdict};
pub use language::language_name;
pub use meaning::arrivals::arrivals;
pub use meaning::dictionary::Dictionary;
pub use origin::{Origin, Origins};
pub use prepared::{Ending, Finished, Output, Prepared, UNKNOWN};
pub use setup::{Setup, Vocabulary};
