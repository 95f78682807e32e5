//! Reads a shader's instructions for a Radeon RX 6800, with no card. Mesa's driver for AMD compiles for a chip that is
//! not there, and prints the result. wgpu cannot open that device, so this speaks Vulkan itself, in a second process.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use ash::vk;
use naga::back::spv;
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::Result;

const ARGUMENT: &str = "--compile-for-radv";

pub(crate) struct Loop {
    pub(crate) instructions: usize,
    pub(crate) fmas: usize,
}

/// The shortest loop that holds FMAs, unless the driver is not installed.
pub(crate) fn inner_loop(wgsl: &str) -> Result<Option<Loop>> {
    let Some(driver) = driver() else { return Ok(None) };
    let mut compiler = Command::new(std::env::current_exe()?)
        .arg(ARGUMENT)
        .envs([("VK_ICD_FILENAMES", &driver), ("VK_DRIVER_FILES", &driver)])
        .envs([("RADV_FORCE_FAMILY", "navi21"), ("RADV_DEBUG", "shaders,nocache")])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    compiler.stdin.take().ok_or("the compiler has no input")?.write_all(wgsl.as_bytes())?;
    let output = compiler.wait_with_output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    let last_line = log.lines().last().unwrap_or_default();
    let found = log.split_once("disasm:").and_then(|(_, listing)| shortest_loop(listing));
    Ok(Some(found.ok_or_else(|| format!("AMD's driver printed no loop of FMAs, but: {last_line}"))?))
}

fn driver() -> Option<PathBuf> {
    let names = [format!("radeon_icd.{}.json", std::env::consts::ARCH), "radeon_icd.json".into()];
    names.iter().map(|name| PathBuf::from("/usr/share/vulkan/icd.d").join(name)).find(|path| path.exists())
}

/// A loop runs from a label to the last branch back to it.
fn shortest_loop(listing: &str) -> Option<Loop> {
    let lines: Vec<_> =
        listing.lines().map(|line| line.split(';').next().unwrap_or_default().trim()).collect();
    let from_label = |(start, line): (usize, &&str)| {
        let label = line.strip_suffix(':')?;
        let branches_back =
            |line: &&str| line.contains("branch") && line.split(' ').next_back() == Some(label);
        let body = &lines[start..=start + lines[start..].iter().rposition(branches_back)?];
        let instructions = body.iter().filter(|line| !line.is_empty() && !line.ends_with(':')).count();
        let fmas = body.iter().filter(|line| line.starts_with("v_fmac_f32") || line.starts_with("v_fma_f32"));
        Some(Loop { instructions, fmas: fmas.count() })
    };
    lines.iter().enumerate().filter_map(from_label).filter(|it| it.fmas > 0).min_by_key(|it| it.instructions)
}

/// Whether this is the second process.
pub(crate) fn is_compiler() -> bool {
    std::env::args().nth(1).as_deref() == Some(ARGUMENT)
}

/// Creates a pipeline from the WGSL on stdin, translated as wgpu does for this driver: with its index clamps and its
/// bound on loops.
pub(crate) fn compile() -> Result<()> {
    let module = naga::front::wgsl::parse_str(&std::io::read_to_string(std::io::stdin())?)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::SUBGROUP).validate(&module)?;
    let options = spv::Options {
        lang_version: (1, 6),
        flags: spv::WriterFlags::empty(),
        bounds_check_policies: BoundsCheckPolicies {
            index: BoundsCheckPolicy::Restrict,
            ..Default::default()
        },
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        force_loop_bounding: true,
        ..Default::default()
    };
    let binding = |(_, global): (_, &naga::GlobalVariable)| {
        let is_uniform = global.space == naga::AddressSpace::Uniform;
        let kind =
            if is_uniform { vk::DescriptorType::UNIFORM_BUFFER } else { vk::DescriptorType::STORAGE_BUFFER };
        let entry = vk::DescriptorSetLayoutBinding::default().binding(global.binding?.binding);
        Some(entry.descriptor_type(kind).descriptor_count(1).stage_flags(vk::ShaderStageFlags::COMPUTE))
    };
    let bindings: Vec<_> = module.global_variables.iter().filter_map(binding).collect();
    create_pipeline(&spv::write_vec(&module, &info, &options, None)?, &bindings)
}

fn create_pipeline(spirv: &[u32], bindings: &[vk::DescriptorSetLayoutBinding<'_>]) -> Result<()> {
    let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
    let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
    let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default().robust_buffer_access2(true);
    let features = vk::PhysicalDeviceFeatures::default().robust_buffer_access(true);
    let extensions = [ash::ext::robustness2::NAME.as_ptr()];
    let device = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&features);
    let device = device.enabled_extension_names(&extensions).push_next(&mut robustness);
    // SAFETY: each handle comes from the call before it and is never destroyed, the descriptions borrow what they point
    // to, and naga has validated the shader, whose bindings the layout lists. Nothing is submitted.
    unsafe {
        let entry = ash::Entry::load()?;
        let instance =
            entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
        let chip = *instance.enumerate_physical_devices()?.first().ok_or("the driver offers no device")?;
        let device = instance.create_device(chip, &device, None)?;
        let set = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings);
        let sets = [device.create_descriptor_set_layout(&set, None)?];
        let layout = device
            .create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&sets), None)?;
        let shader = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(spirv), None)?;
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(vk::ShaderStageFlags::COMPUTE);
        let pipeline =
            vk::ComputePipelineCreateInfo::default().stage(stage.module(shader).name(c"main")).layout(layout);
        device
            .create_compute_pipelines(vk::PipelineCache::null(), &[pipeline], None)
            .map_err(|(_, error)| error)?;
    }
    Ok(())
}
