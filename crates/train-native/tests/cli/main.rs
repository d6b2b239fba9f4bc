//! The command line, run as users run it.

mod evaluate;
#[path = "../../../core/tests/support/reference.rs"]
mod expected;
mod fit;
mod hub;
mod pull;
mod reasons;
mod reference;
mod reproduce;
mod support;
#[path = "../../../core/tests/support/tiny.rs"]
mod tiny;
mod train;
mod translate;
mod translator;
