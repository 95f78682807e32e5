//! The programs that `ttnn.generic` carries: kernels with their arguments, buffers and semaphores.

use ttir_ir::{Attr, Registry, RegistryError, SymbolRef, attrs, enum_attr};

use super::{CoreCoord, CoreRangeSet, DataType, MathFidelity, MeshRange};

enum_attr! {
    /// Whether an operand reaches the registers as `f32`.
    pub enum UnpackToDestMode in "#ttnn.unpack_to_dest_mode" { Fp32 = "fp32", Default = "default" }
    /// One of a core's two processors that move data.
    pub enum DataMovementProcessor in "#ttnn.data_movement_processor" { Riscv0 = "riscv0", Riscv1 = "riscv1" }
    /// One of a chip's two networks.
    pub enum NocIndex in "#ttnn.noc_index" { Noc0 = "noc0", Noc1 = "noc1" }
    /// Whether a kernel keeps to one network.
    pub enum NocMode in "#ttnn.noc_mode" { Dedicated = "dedicated_noc", Dynamic = "dynamic_noc" }
    /// Whether a core computes or serves an Ethernet link.
    pub enum KernelCoreType in "#ttnn.kernel_core_type" { Worker = "worker", Eth = "eth" }
}

attrs! {
    /// A kernel that computes, which is a function of the module.
    pub struct ComputeKernel in "#ttnn.compute_kernel" {
        symbol_ref: SymbolRef, core_ranges: CoreRangeSet,
        math_fidelity: MathFidelity, fp32_dest_acc_en: bool, dst_full_sync_en: bool,
        unpack_to_dest_modes: Vec<UnpackToDestMode>, bfp8_pack_precise: bool, math_approx_mode: bool,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($symbol_ref, $core_ranges, $math_fidelity, $fp32_dest_acc_en, $dst_full_sync_en)
                 `,` `unpack_to_dest_modes` `=` `[` $unpack_to_dest_modes `]` `,` struct($bfp8_pack_precise, $math_approx_mode)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that reads operands, which is a function of the module.
    pub struct ReadKernel in "#ttnn.read_kernel" {
        symbol_ref: SymbolRef, core_ranges: CoreRangeSet,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($symbol_ref, $core_ranges)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that writes results, which is a function of the module.
    pub struct WriteKernel in "#ttnn.write_kernel" {
        symbol_ref: SymbolRef, core_ranges: CoreRangeSet,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($symbol_ref, $core_ranges)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that moves data on a chosen processor and network, which is a function of the module.
    pub struct DataMovementKernel in "#ttnn.data_movement_kernel" {
        symbol_ref: SymbolRef, core_ranges: CoreRangeSet,
        processor: DataMovementProcessor, noc_index: NocIndex, noc_mode: NocMode,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($symbol_ref, $core_ranges, $processor, $noc_index, $noc_mode)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that computes, as C++.
    pub struct SourceComputeKernel in "#ttnn.source_compute_kernel" {
        source: String, core_ranges: CoreRangeSet,
        math_fidelity: MathFidelity, fp32_dest_acc_en: bool, dst_full_sync_en: bool,
        unpack_to_dest_modes: Vec<UnpackToDestMode>, bfp8_pack_precise: bool, math_approx_mode: bool,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($source, $core_ranges, $math_fidelity, $fp32_dest_acc_en, $dst_full_sync_en)
                 `,` `unpack_to_dest_modes` `=` `[` $unpack_to_dest_modes `]` `,` struct($bfp8_pack_precise, $math_approx_mode)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that reads operands, as C++.
    pub struct SourceReadKernel in "#ttnn.source_read_kernel" {
        source: String, core_ranges: CoreRangeSet,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($source, $core_ranges)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// A kernel that writes results, as C++.
    pub struct SourceWriteKernel in "#ttnn.source_write_kernel" {
        source: String, core_ranges: CoreRangeSet,
        ct_args: Vec<Attr>, common_rt_args: Vec<Attr>, rt_args: Vec<CoreRuntimeArgs>,
    } => format("`<` struct($source, $core_ranges)
                 `,` `ct_args` `=` `[` $ct_args `]` `,` `common_rt_args` `=` `[` $common_rt_args `]`
                 `,` `rt_args` `=` `[` qualified($rt_args) `]` `>`");

    /// An argument of a kernel: the address of a tensor.
    pub struct KernelArgAddressOfTensor in "#ttnn.kernel_arg_address_of_tensor" { tensor_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: the number of a circular buffer.
    pub struct KernelArgCbBufferIndex in "#ttnn.kernel_arg_cb_buffer_index" { buffer_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: the address of a global semaphore.
    pub struct KernelArgGlobalSemaphore in "#ttnn.kernel_arg_global_semaphore" { global_semaphore_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: a scalar operand.
    pub struct KernelArgScalar in "#ttnn.kernel_arg_scalar" { operand_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: a semaphore of the program.
    pub struct KernelArgSemaphoreAt in "#ttnn.kernel_arg_semaphore_at" { semaphore_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: all that it takes to address a tensor's pages.
    pub struct KernelArgTensorAccessorArgs in "#ttnn.kernel_arg_tensor_accessor_args" { operand_index: usize }
        => format("`<` params `>`");

    /// An argument of a kernel: a number with a name.
    pub struct KernelNamedArg in "#ttnn.kernel_named_arg" { name: String, value: u32 };

    /// The arguments that a kernel gets on one core.
    pub struct CoreRuntimeArgs in "#ttnn.core_runtime_args" { core_coord: CoreCoord, args: Vec<Attr> }
        => format("`<` struct($core_coord) `,` `args` `=` `[` $args `]` `>`");

    /// The number, the format and the page size of a circular buffer.
    pub struct KernelCbFormat in "#ttnn.kernel_cb_format" { buffer_index: u32, dtype: DataType, page_size: u32 };

    /// The operand whose memory a circular buffer uses.
    pub struct KernelCbTensor in "#ttnn.kernel_cb_global_buffer_address_of_tensor" { tensor_operand_index: usize }
        => format("`<` params `>`");

    /// A circular buffer, through which the kernels of a core pass tiles.
    pub struct KernelCb in "#ttnn.kernel_cb" {
        total_size: u32, core_ranges: CoreRangeSet, formats: Vec<KernelCbFormat>, buffer: Option<KernelCbTensor>,
    } => format("`<` struct($total_size, $core_ranges) `,` `formats` `=` `[` $formats `]`
                 (`,` `buffer` `=` qualified($buffer)^)? `>`");

    /// A counter through which kernels wait for one another.
    pub struct KernelSemaphore in "#ttnn.kernel_semaphore" {
        id: u32, core_type: KernelCoreType, core_ranges: CoreRangeSet, initial_value: u32,
    };

    /// All that runs on one chip.
    pub struct Program in "#ttnn.program" { kernels: Vec<Attr>, cbs: Vec<KernelCb>, semaphores: Vec<KernelSemaphore> }
        => format("`<` `kernels` `=` `[` $kernels `]` `,` `cbs` `=` `[` $cbs `]` `,` `semaphores` `=` `[` $semaphores `]` `>`");

    /// The program of a rectangle of chips.
    pub struct MeshProgram in "#ttnn.mesh_program" { range: MeshRange, program: Program }
        => format("`<` struct(qualified($range), qualified($program)) `>`");

    /// The programs of a whole mesh, and how its chips are connected.
    pub struct MeshProgramDescriptor in "#ttnn.mesh_program_descriptor" {
        mesh_programs: Vec<MeshProgram>, fabric_connection_config: Attr,
    } => format("`<` `[` qualified($mesh_programs) `]` `,` struct($fabric_connection_config) `>`");
}

pub(super) fn declare_kernels(registry: &Registry) -> Result<(), RegistryError> {
    let all = [
        Registry::declare::<ComputeKernel>,
        Registry::declare::<ReadKernel>,
        Registry::declare::<WriteKernel>,
        Registry::declare::<DataMovementKernel>,
        Registry::declare::<SourceComputeKernel>,
        Registry::declare::<SourceReadKernel>,
        Registry::declare::<SourceWriteKernel>,
        Registry::declare::<KernelArgAddressOfTensor>,
        Registry::declare::<KernelArgCbBufferIndex>,
        Registry::declare::<KernelArgGlobalSemaphore>,
        Registry::declare::<KernelArgScalar>,
        Registry::declare::<KernelArgSemaphoreAt>,
        Registry::declare::<KernelArgTensorAccessorArgs>,
        Registry::declare::<KernelNamedArg>,
        Registry::declare::<MeshProgramDescriptor>,
    ];
    all.into_iter().try_for_each(|declare| declare(registry))
}
