//! Finds the machine's adapters.

use std::fmt;

use ttir_kernels::BackendError;
use wgpu::{AdapterInfo, DeviceType};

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
    /// The PCI id of its maker: `0x10de` for NVIDIA, `0x1002` for AMD and `0x8086` for Intel. Metal gives 0.
    pub vendor: u32,
    /// Its slot, such as `0000:3b:00.0`, where a Vulkan driver tells.
    pub pci_bus_id: Option<String>,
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

/// The machine's adapters, best first: discrete GPUs, other hardware, then software. A card that several APIs
/// or drivers reach is listed once.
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
    let infos: Vec<_> = found.iter().map(wgpu::Adapter::get_info).collect();
    let firsts = first_of_each_card(&infos);
    firsts.into_iter().map(|index| Adapter::describe(found[index].clone())).collect()
}

/// The positions of the adapters that are not an earlier one's card again.
fn first_of_each_card(found: &[AdapterInfo]) -> Vec<usize> {
    // DX12 tells no slot, so of the cards of one model, all are taken from the API that came first.
    let repeats = |a: &AdapterInfo, b: &AdapterInfo| match a.backend == b.backend {
        true => pci_bus_id(a).is_some() && pci_bus_id(a) == pci_bus_id(b),
        false => a.name == b.name || a.vendor != 0 && (a.vendor, a.device) == (b.vendor, b.device),
    };
    let mut firsts = Vec::<usize>::new();
    for (index, info) in found.iter().enumerate() {
        if !firsts.iter().any(|&first| repeats(&found[first], info)) {
            firsts.push(index);
        }
    }
    firsts
}

/// On DX12, wgpu looks the slot up by the model, and so gives equal cards the same one.
fn pci_bus_id(info: &AdapterInfo) -> Option<&str> {
    Some(&*info.device_pci_bus_id).filter(|id| info.backend == wgpu::Backend::Vulkan && !id.is_empty())
}

/// The one of the [`adapters`] that `wanted` names: by its position from 0, by its PCI bus id, or by a part of its
/// name in any letter case. The error lists all adapters.
pub fn find_adapter(wanted: &str) -> Result<Adapter, BackendError> {
    let mut all = adapters();
    let names: Vec<_> = all.iter().map(|adapter| (&*adapter.name, adapter.pci_bus_id.as_deref())).collect();
    let why = match matching(&names, wanted)[..] {
        [only] => return Ok(all.swap_remove(only)),
        [] if all.is_empty() => format!("there is no adapter '{wanted}': {NO_DRIVER}"),
        [] => {
            format!("there is no adapter '{wanted}'; give the number or a part of the name of one of these:")
        }
        _ => format!("'{wanted}' names several adapters; give the number of one of these:"),
    };
    let rows = all.iter().enumerate().map(|(number, adapter)| format!("\n  {number}  {adapter}"));
    Err(BackendError::Device(why + &rows.collect::<String>()))
}

pub(crate) const NO_DRIVER: &str =
    "install a Vulkan, Metal or DX12 driver (on Debian and Ubuntu, mesa-vulkan-drivers has a software one)";

/// The positions of the `adapters`, each a name and a PCI bus id, that `wanted` fits.
fn matching(adapters: &[(&str, Option<&str>)], wanted: &str) -> Vec<usize> {
    let wanted = wanted.trim().to_lowercase();
    let those = |fits: &dyn Fn(usize, &str, Option<&str>) -> bool| -> Vec<usize> {
        (0..adapters.len()).filter(|&at| fits(at, &adapters[at].0.to_lowercase(), adapters[at].1)).collect()
    };
    // A larger number is a model's, such as 4090.
    if let Ok(number @ 0..100) = wanted.parse::<usize>() {
        return those(&|at, _, _| at == number);
    }
    let exact = those(&|_, name, slot| name == wanted || slot == Some(&wanted));
    if exact.is_empty() { those(&|_, name, _| !wanted.is_empty() && name.contains(&wanted)) } else { exact }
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
pub fn hardware_may_exist() -> bool {
    const DEVICE_FILES: [&str; 5] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0", "/dev/kgsl-3d0"];
    !cfg!(target_os = "linux") || DEVICE_FILES.iter().any(|path| std::path::Path::new(path).exists())
}

impl Adapter {
    fn describe(handle: wgpu::Adapter) -> Self {
        let (info, limits) = (handle.get_info(), handle.limits());
        Self {
            vendor: info.vendor,
            pci_bus_id: pci_bus_id(&info).map(String::from),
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

#[cfg(test)]
mod tests {
    use wgpu::Backend::{Dx12, Vulkan};

    use super::*;

    #[test]
    fn a_card_counts_once() {
        let card = |name: &str, backend, device, slot: &str| AdapterInfo {
            name: name.into(),
            vendor: 0x1002,
            device,
            device_pci_bus_id: slot.into(),
            ..AdapterInfo::new(DeviceType::DiscreteGpu, backend)
        };
        let found = [
            card("Twin", Vulkan, 1, "0000:01:00.0"),
            card("Twin", Vulkan, 1, "0000:02:00.0"),
            card("Twin, by another driver", Vulkan, 1, "0000:02:00.0"),
            card("Twin (TM)", Dx12, 1, "0000:01:00.0"),
            card("Twin (TM)", Dx12, 1, "0000:01:00.0"),
            card("Without Vulkan", Dx12, 2, "0000:03:00.0"),
            card("Without Vulkan", Dx12, 2, "0000:03:00.0"),
            card("Without a slot", Vulkan, 3, ""),
            card("Without a slot", Vulkan, 3, ""),
        ];
        assert_eq!(first_of_each_card(&found), [0, 1, 5, 6, 7, 8]);
    }

    #[test]
    fn an_adapter_is_found_by_number_slot_or_name() {
        let all = [("RTX 4090", Some("0000:3b:00.0")), ("RTX 4090 D", None), ("Arc A770", None)];
        let cases: [(&str, &[usize]); 8] = [
            ("2", &[2]),
            ("4", &[]),
            ("770", &[2]),
            ("aRC", &[2]),
            ("4090", &[0, 1]),
            ("rtx 4090", &[0]),
            ("0000:3B:00.0", &[0]),
            ("", &[]),
        ];
        for (wanted, expected) in cases {
            assert_eq!(matching(&all, wanted), expected, "{wanted}");
        }
    }
}
