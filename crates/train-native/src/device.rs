//! The `--device` flag.

use anyhow::{Result, ensure};
use burn::tensor::{Device, DeviceKind, DeviceType};
use clap::ValueEnum;
use qhat_core::backend::{Gpu, is_flex};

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

/// `first` alone, or that many of the machine's discrete GPUs.
pub fn with_more_gpus(first: Device, count: usize) -> Result<Vec<Device>> {
    if count == 1 {
        return Ok(vec![first]);
    }
    ensure!(
        !is_flex(&first),
        "--gpus is {count}, but training is on the CPU"
    );
    let present = Device::enumerate(DeviceType::Wgpu).into_vec();
    let discrete = (0..count).map(|index| Device::wgpu(DeviceKind::DiscreteGpu(index)));
    let found: Vec<_> = discrete.filter(|gpu| present.contains(gpu)).collect();
    ensure!(
        found.len() == count,
        "--gpus is {count}, but the machine has {} discrete GPUs",
        found.len()
    );
    Ok(found)
}
