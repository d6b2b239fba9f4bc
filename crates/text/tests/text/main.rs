//! The crate as the pipeline uses it, with scripted models in place of a real one.

mod capitals;
mod checks;
mod completeness;
mod html;
mod languages;
mod letters;
mod literals;
mod markup;
mod meaning;
mod origins;
mod properties;
mod protection;
mod rewriting;
mod screening;
mod sentences;
mod support;
