//! The command line, run as users run it.

mod evaluate;
mod pull;
mod reference;
mod support;
#[path = "../../../core/tests/support/tiny.rs"]
mod tiny;
mod train;
mod translate;
