//! qhat's core for JavaScript. The worker in `js/` is the only caller.

mod convert;
mod engine;
mod interop;
mod options;

pub use convert::{checkpoint, convert};
pub use engine::Engine;
pub use interop::on_panic;
