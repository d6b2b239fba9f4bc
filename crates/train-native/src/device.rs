//! The `--device` flag.

use anyhow::Result;
use burn::tensor::Device;
use clap::ValueEnum;
use qhat_core::backend::Gpu;

use crate::progress::note;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum DeviceChoice {
    /// The CPU to translate; a real GPU to train, if there is one
    #[default]
    Auto,
    /// The tuned integer kernels
    Cpu,
    /// A GPU, or a software adapter
    Wgpu,
    /// A slow reference in floats
    #[cfg(feature = "ndarray")]
    Ndarray,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A GPU would still be compiling shaders when the CPU has translated most inputs.
    Translating,
    Training,
}

impl DeviceChoice {
    pub fn start(self, purpose: Purpose) -> Result<Device> {
        Ok(match self {
            Self::Auto if purpose == Purpose::Training => match pollster::block_on(Gpu::start()) {
                Ok(gpu) if !gpu.is_software => announce(gpu),
                _ => Device::flex(),
            },
            Self::Auto | Self::Cpu => Device::flex(),
            Self::Wgpu => announce(pollster::block_on(Gpu::start())?),
            #[cfg(feature = "ndarray")]
            #[allow(deprecated)]
            Self::Ndarray => Device::ndarray(),
        })
    }
}

fn announce(gpu: Gpu) -> Device {
    note(format!("using {}", gpu.name));
    gpu.device
}
