//! The CPU kernels below qhat's Burn modules, and all of its unsafe code.
//!
//! Every kernel treats each input row on its own, so a result never depends on what else is in
//! the batch or on the number of threads.

mod attention;
mod lstm;
mod norm;
mod packed;
#[allow(unsafe_code)]
mod product;
mod ranking;
mod screen;
mod sparse;
mod threads;

pub use attention::{Attention, HALVED_RUN, Rows, Window, halve};
pub use lstm::{lstm_cell, lstm_cell_gradients};
pub use norm::rms_norm;
pub use packed::{MAX_BITS, PackedMatrix};
pub use product::InstructionSet;
pub use ranking::{RANKING_HEADER, rank};
pub use screen::Screen;
pub use sparse::ColumnMatrix;
