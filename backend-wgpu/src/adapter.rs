//! Finds the machine's adapters.

use std::fmt;

use wgpu::DeviceType;

/// A GPU, or a driver that imitates one on the CPU.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Adapter {
    /// The name that the driver gives it.
    pub name: String,
    /// `Vulkan`, `Metal` or `DX12`.
    pub api: &'static str,
    /// Whether it is a real GPU.
    pub hardware: bool,
    /// The driver's name and version.
    pub driver: String,
    /// How much it takes at once.
    pub limits: Limits,
    pub(crate) handle: wgpu::Adapter,
}

/// How much an adapter takes at once. Larger tensors and kernels are cut into pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes in one buffer.
    pub buffer_bytes: u64,
    /// The bytes of one buffer that a shader can reach.
    pub binding_bytes: u64,
    /// The workgroups along one dimension of a dispatch.
    pub workgroups: u32,
}

impl Limits {
    /// The lower of each pair of limits.
    pub(crate) fn min(self, other: Self) -> Self {
        Self {
            buffer_bytes: self.buffer_bytes.min(other.buffer_bytes),
            binding_bytes: self.binding_bytes.min(other.binding_bytes),
            workgroups: self.workgroups.min(other.workgroups),
        }
    }
}

/// The machine's adapters, best first: discrete GPUs, other hardware, then software.
///
/// [`Gpu::open`](crate::Gpu::open) takes the first, and so does
/// [`Gpu::open_hardware`](crate::Gpu::open_hardware) if that one is hardware. The variable
/// `WGPU_BACKEND` (`vulkan`, `metal` or `dx12`) narrows the search.
pub fn adapters() -> Vec<Adapter> {
    quiet_drivers();
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    // A dev build would otherwise load validation layers, which print.
    descriptor.flags = wgpu::InstanceFlags::empty().with_env();
    let instance = wgpu::Instance::new(descriptor);
    let mut found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    found.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    found.into_iter().map(Adapter::describe).collect()
}

/// Keeps Mesa from printing `XDG_RUNTIME_DIR is invalid` on a Linux machine without a desktop.
///
/// It turns off the Vulkan layer that looks for a display, through the environment, so it does
/// nothing once the process has a second thread. Call it first thing in `main`.
pub fn quiet_drivers() {
    let unset = |name| std::env::var_os(name).is_none();
    let alone = || std::fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1);
    if cfg!(target_os = "linux") && unset("XDG_RUNTIME_DIR") && unset("MESA_VK_DEVICE_SELECT") && alone() {
        // SAFETY: this is the only thread, so nothing reads the environment meanwhile.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

/// False if there surely is no real GPU. This takes microseconds, and loading drivers a tenth of a second.
pub(crate) fn hardware_may_exist() -> bool {
    const DEVICE_FILES: [&str; 5] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];
    !cfg!(target_os = "linux") || DEVICE_FILES.iter().any(|path| std::path::Path::new(path).exists())
}

impl Adapter {
    fn describe(handle: wgpu::Adapter) -> Self {
        let (info, limits) = (handle.get_info(), handle.limits());
        Self {
            name: info.name,
            api: match info.backend {
                wgpu::Backend::Vulkan => "Vulkan",
                wgpu::Backend::Metal => "Metal",
                wgpu::Backend::Dx12 => "DX12",
                other => other.to_str(),
            },
            hardware: info.device_type != DeviceType::Cpu,
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            limits: Limits {
                buffer_bytes: limits.max_buffer_size,
                binding_bytes: limits.max_storage_buffer_binding_size,
                workgroups: limits.max_compute_workgroups_per_dimension,
            },
            handle,
        }
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {})", self.name, self.api, if self.hardware { "hardware" } else { "software" })
    }
}
