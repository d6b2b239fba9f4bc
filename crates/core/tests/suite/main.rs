//! The core on a tiny model. One binary, because each has to link all of Burn.

mod bundles;
mod devices;
mod format_1;
mod importing;
mod lstm;
mod pipeline;
mod predictor;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;
