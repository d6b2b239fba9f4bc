//! One module for each command.

pub mod calibrate;
pub mod cascade;
pub mod data;
pub mod evaluate;
pub mod export;
pub mod fit;
pub mod pull;
pub mod reproduce;
pub mod score;
pub mod train;
mod train_predictor;
mod train_translator;
pub mod translate;

use anyhow::Result;
use burn::tensor::Device;
use clap::Args;
use qhat_core::Model;
use qhat_core::bundle::Stage;

use crate::device::{DeviceChoice, Purpose};
use crate::store::BundleFolder;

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
    #[command(flatten)]
    hardware: HardwareArguments,
}

impl ModelArguments {
    /// Starts the hardware, finds or pulls the bundle, and loads these stages of it.
    fn open(&self, purpose: Purpose, stages: &[Stage]) -> Result<(BundleFolder, Model)> {
        let (to, device) = (self.to.as_deref(), self.hardware.start(purpose)?);
        let folder = BundleFolder::locate(self.model.as_deref(), to)?;
        let model = folder.load(to, stages, &device)?;
        Ok((folder, model))
    }
}

/// The flags that say what a command runs on.
#[derive(Args)]
pub struct HardwareArguments {
    #[arg(long, value_enum, default_value_t)]
    device: DeviceChoice,
    /// Threads to use on the CPU [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl HardwareArguments {
    /// Call it once in a process.
    fn start(&self, purpose: Purpose) -> Result<Device> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or(cores.min(MAX_THREADS));
        qhat_core::check_range("threads", threads, 1..=MAX_THREADS)?;
        // As one of the pool, this thread works on what it hands out instead of sleeping.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.min(cores))
            .use_current_thread();
        pool.build_global()?;
        self.device.start(purpose)
    }
}
