//! Starting a GPU through wgpu.

use burn::tensor::Device;

use super::device_error;
use crate::Result;

/// The default adapter, started. A process starts it once and clones the device.
pub struct Gpu {
    pub device: Device,
    pub name: String,
    /// Whether the adapter only emulates a GPU, which is far slower than the CPU path.
    pub is_software: bool,
}

impl Gpu {
    pub async fn start() -> Result<Self> {
        let started = Device::wgpu_options().init_with_setup_async().await;
        let (device, setup) = started.map_err(device_error)?;
        let adapter = setup.adapter.get_info();
        // Burn does not export wgpu's type of adapter.
        let is_software = format!("{:?}", adapter.device_type) == "Cpu";
        Ok(Self {
            device,
            name: adapter.name,
            is_software,
        })
    }
}
