//! The types, attributes and enums of `ttcore` that occur around TTIR and TTNN. Its others are kept as text.

use ttir_ir::{
    AffineMapText, Attr, Context, Dims, ElementType, OpRef, Registry, RegistryError, Type, attrs, enum_attr,
    types,
};

enum_attr! {
    /// How values are combined.
    #[non_exhaustive]
    pub enum ReduceType in "#ttcore.reduce_type" {
        Sum = "sum", Mean = "mean", Max = "max", Min = "min", Std = "std", Var = "var", Prod = "prod",
        Invalid = "invalid",
    }

    /// How a tensor is spread over a mesh.
    #[non_exhaustive]
    pub enum ShardType in "#ttcore.shard_type" { Replicate = "replicate", Maximal = "maximal", Devices = "devices" }

    /// Whether a tensor is being split over a mesh or joined from it.
    pub enum ShardDirection in "#ttcore.shard_direction" { FullToShard = "full_to_shard", ShardToFull = "shard_to_full" }

    /// Whether a function's argument or result is already split over the mesh.
    #[non_exhaustive]
    pub enum ShardStatus in "#ttcore.shard_status" { Presharded = "presharded", Unsharded = "unsharded" }

    /// What a function's argument holds.
    #[non_exhaustive]
    pub enum ArgumentType in "#ttcore.argument_type" {
        Input = "input", Parameter = "parameter", Constant = "constant", Default = "default",
    }

    /// Which scores attention hides.
    #[non_exhaustive]
    pub enum AttentionMaskType in "#ttcore.attention_mask_type" {
        None = "none", Causal = "causal", Arbitrary = "arbitrary",
    }

    /// Where a buffer lives.
    #[non_exhaustive]
    pub enum MemorySpace in "#ttcore.memory_space" {
        System = "system", Mmio = "mmio", Dram = "dram", L1 = "l1", Dst = "dst",
    }

    /// The activation inside each expert.
    pub enum MoeActivationFunction in "#ttcore.moe_activation_function" { Silu = "silu", Swiglu = "swiglu" }

    /// How a buffer is spread over cores.
    #[non_exhaustive]
    pub enum TensorMemoryLayout in "#ttcore.tensor_memory_layout" { Interleaved = "interleaved", Sharded = "sharded" }

    /// How the devices along an axis of a mesh are linked.
    #[non_exhaustive]
    pub enum Topology in "#ttcore.topology" {
        Ring = "ring", Linear = "linear", Mesh = "mesh", Torus = "torus", Disabled = "disabled",
    }

    /// A family of chips.
    #[non_exhaustive]
    pub enum Arch in "#ttcore.arch" { WormholeB0 = "wormhole_b0", Blackhole = "blackhole", Quasar = "quasar" }

    /// A number format of the device. Each block of a `bfp` format shares one exponent.
    #[non_exhaustive]
    pub enum DataType in "#ttcore.supportedDataTypes" {
        F32 = "f32", F16 = "f16", Bf16 = "bf16",
        BfpF8 = "bfp_f8", BfpBf8 = "bfp_bf8", BfpF4 = "bfp_f4", BfpBf4 = "bfp_bf4", BfpF2 = "bfp_f2", BfpBf2 = "bfp_bf2",
        U32 = "u32", U16 = "u16", U8 = "u8", Si32 = "si32", I1 = "i1",
    }
}

types! {
    /// `!ttcore.tile<32x32, bf16>`: a block of numbers that the device treats as one element.
    pub struct Tile in "!ttcore.tile" { shape: Dims, data_type: DataType }
        => format("`<` dims($shape) `,` $data_type `>`");

    /// `!ttcore.dict`: lists of values by key, which a program can set and get.
    pub struct Dict in "!ttcore.dict" {};
}

attrs! {
    /// `#ttcore.grid<8x8>`: a grid of cores, with the maps between its positions and those on the chip.
    pub struct Grid in "#ttcore.grid" {
        shape: Dims,
        virt_to_physical_map: Option<AffineMapText>,
        physical_to_virt_map: Option<AffineMapText>,
    } => format("`<` dims($shape) (`,` struct($virt_to_physical_map, $physical_to_virt_map)^)? `>`");

    /// `#ttcore.tensor_mesh<"name">`: the mesh over which a tensor is spread.
    pub struct TensorMesh in "#ttcore.tensor_mesh" { name: String } => format("`<` $name `>`");

    /// A device's cores and memories, and the chips that it has.
    pub struct DeviceDescription in "#ttcore.device" {
        worker_grid: Attr,
        dram_grid: Option<Attr>,
        l1_map: AffineMapText,
        dram_map: AffineMapText,
        mesh_shape: Dims = Dims::new(),
        chip_ids: Dims,
        mesh_topology: Vec<Topology> = Vec::new(),
    } => format("`<` `workerGrid` `=` $worker_grid (`,` `dramGrid` `=` $dram_grid^)? `,` `l1Map` `=` $l1_map
                 `,` `dramMap` `=` $dram_map `,` `meshShape` `=` (dims($mesh_shape)^):(` `)? `,` `chipIds` `=` $chip_ids
                 (`,` `meshTopology` `=` `[` $mesh_topology^ `]`)? `>`");

    /// `#ttcore.mesh<"name" = 2x4>`: a named grid of devices.
    pub struct NamedMesh in "#ttcore.mesh" { name: String, shape: Dims } => format("`<` $name `=` dims($shape) `>`");

    /// `#ttcore.meshes<[<"name" = 2x4>]>`: the meshes of a module. [`Mesh`](crate::Mesh) reads the first.
    pub struct Meshes in "#ttcore.meshes" { meshes: Vec<NamedMesh> } => format("`<` `[` $meshes `]` `>`");

    /// `#ttcore<local_shape local_shape = tensor<2xf32>>`: the type of one device's part of an argument.
    pub struct LocalShape in "#ttcore.local_shape" { local_shape: Type } => format("struct(params)");

    /// `#ttcore.metal_layout<...>`: how a tensor lies in the device's memory.
    pub struct MetalLayout in "#ttcore.metal_layout" {
        /// The tensor's shape before it is padded and collapsed.
        logical_shape: Dims,
        /// The multiple that each dimension is padded to.
        dim_alignments: Dims,
        /// A `dense` matrix with a row for each range of dimensions that becomes one.
        collapsed_intervals: Attr,
        memory_space: MemorySpace,
        memory_layout: TensorMemoryLayout,
    } => format("`<` `logical_shape` `=` dims($logical_shape) `,` `dim_alignments` `=` dims($dim_alignments) `,`
                 `collapsed_intervals` `=` $collapsed_intervals `,` $memory_space `,` $memory_layout `>`");
}

impl Arch {
    /// The module attribute that describes the system for which the module was compiled.
    pub const ATTRIBUTE: &str = "ttcore.system_desc";

    /// The first chip in the description of the nearest op around `op`, or `op` itself, that has one. If there is
    /// none, that of the first module inside `op` that has one, since the compiler describes only the device's module.
    pub fn declared_for(op: OpRef<'_>) -> Option<Self> {
        let description = op.self_and_ancestors().chain(op.walk()).find_map(|op| op.attr(Self::ATTRIBUTE))?;
        Self::first_in(op.context().as_opaque(description)?)
    }

    /// A description stays text, since its fields change with most versions of the compiler. All of them have this one.
    fn first_in(description: &str) -> Option<Self> {
        let value = description.split("arch").find_map(|rest| rest.trim_start().strip_prefix('='))?;
        Self::from_case(value.split_once('<')?.1.split_once('>')?.0.trim())
    }
}

impl DataType {
    /// The format of elements of type `element`, which may be a [`Tile`]. Types that the device lacks have none.
    pub fn of(context: &Context, element: ElementType) -> Option<Self> {
        Some(match element {
            ElementType::Other(ty) => context.read::<Tile>(ty)?.data_type,
            ElementType::F32 => Self::F32,
            ElementType::F16 => Self::F16,
            ElementType::BF16 => Self::Bf16,
            ElementType::UI32 => Self::U32,
            ElementType::UI16 => Self::U16,
            ElementType::UI8 => Self::U8,
            ElementType::SI32 | ElementType::I32 => Self::Si32,
            ElementType::I1 => Self::I1,
            _ => return None,
        })
    }

    /// The element type that stands for it. For block floats that is the 16-bit float with the same exponent.
    pub fn element_type(self) -> ElementType {
        match self {
            Self::F32 => ElementType::F32,
            Self::F16 | Self::BfpF8 | Self::BfpF4 | Self::BfpF2 => ElementType::F16,
            Self::Bf16 | Self::BfpBf8 | Self::BfpBf4 | Self::BfpBf2 => ElementType::BF16,
            Self::U32 => ElementType::UI32,
            Self::U16 => ElementType::UI16,
            Self::U8 => ElementType::UI8,
            Self::Si32 => ElementType::SI32,
            Self::I1 => ElementType::I1,
        }
    }
}

impl Tile {
    /// The type of the numbers in `element` if that is a tile, or else `element` itself.
    pub fn scalar_type(context: &Context, element: ElementType) -> ElementType {
        let ElementType::Other(ty) = element else { return element };
        context.read::<Self>(ty).map_or(element, |tile| tile.data_type.element_type())
    }
}

/// Declares those that no op names.
pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    registry.declare::<ArgumentType>()?;
    registry.declare::<ShardStatus>()?;
    registry.declare::<Grid>()?;
    registry.declare::<LocalShape>()?;
    registry.declare::<Meshes>()?;
    registry.declare::<Tile>()
}
