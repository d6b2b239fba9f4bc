//! How good a bundle's translations are, and how well each indicator of quality ranks them.

mod observe;
mod render;
mod report;

pub use observe::observe;
pub use report::Report;
