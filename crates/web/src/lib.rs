//! qhat's core for JavaScript. The worker and the command in `js/` are the only callers.

#[cfg(feature = "pull")]
mod convert;
#[cfg(feature = "engine")]
mod engine;
mod interop;
#[cfg(feature = "engine")]
mod markup;
#[cfg(feature = "engine")]
mod options;

#[cfg(feature = "pull")]
pub use convert::{Importer, checkpoint};
#[cfg(feature = "engine")]
pub use engine::Engine;
pub use interop::on_panic;
