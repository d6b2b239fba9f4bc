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

impl DeviceChoice {
    /// A GPU would still be compiling shaders when the CPU has translated most inputs.
    pub fn for_translating(self) -> Result<Device> {
        Ok(match self {
            Self::Auto | Self::Cpu => Device::flex(),
            Self::Wgpu => announce(pollster::block_on(Gpu::start())?),
            #[cfg(feature = "ndarray")]
            #[allow(deprecated)]
            Self::Ndarray => Device::ndarray(),
        })
    }

    pub fn for_training(self) -> Result<Device> {
        if let Self::Auto = self
            && let Ok(gpu) = pollster::block_on(Gpu::start())
            && !gpu.is_software
        {
            return Ok(announce(gpu));
        }
        self.for_translating()
    }
}

fn announce(gpu: Gpu) -> Device {
    note(format!("using {}", gpu.name));
    gpu.device
}
