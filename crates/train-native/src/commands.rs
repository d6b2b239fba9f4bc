//! One module for each command.

pub mod evaluate;
pub mod pull;
pub mod score;
pub mod train;
pub mod translate;

use anyhow::Result;
use clap::Args;

use crate::device::DeviceChoice;

const MAX_THREADS: usize = 1024;

/// The flags of every command that runs a model.
#[derive(Args)]
pub struct ModelArguments {
    /// The language to translate into [default: the model's first, which is de]
    #[arg(long, value_name = "LANGUAGE")]
    to: Option<String>,
    /// A model's name, or a bundle's folder [default: t5-small, pulled on first use]
    #[arg(long, value_name = "NAME|DIR")]
    model: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    device: DeviceChoice,
    /// Threads to use on the CPU [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl ModelArguments {
    fn start_threads(&self) -> Result<()> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or(cores.min(MAX_THREADS));
        qhat_core::check_range("threads", threads, 1..=MAX_THREADS)?;
        // As one of the pool, this thread works on what it hands out instead of sleeping.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.min(cores))
            .use_current_thread();
        Ok(pool.build_global()?)
    }
}
