//! The types, attributes and enums of `ttcore` that occur around TTIR. Its others are kept as text.

use ttir_ir::{AffineMapText, Attr, Dims, Registry, RegistryError, Type, attrs, enum_attr, types};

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
}

attrs! {
    /// A device's cores and memories, and the chips that it has.
    pub struct DeviceDescription in "#ttcore.device" {
        worker_grid: Attr,
        dram_grid: Option<Attr>,
        l1_map: AffineMapText,
        dram_map: AffineMapText,
        mesh_shape: Dims = Dims::new(),
        chip_ids: Dims,
    } => format("`<` `workerGrid` `=` $worker_grid (`,` `dramGrid` `=` $dram_grid^)? `,` `l1Map` `=` $l1_map
                 `,` `dramMap` `=` $dram_map `,` `meshShape` `=` (dims($mesh_shape)^):(` `)? `,` `chipIds` `=` $chip_ids `>`");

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

/// Declares those that no op names.
pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    registry.declare::<ArgumentType>()?;
    registry.declare::<ShardStatus>()?;
    registry.declare::<LocalShape>()?;
    registry.declare::<Meshes>()?;
    registry.declare::<Tile>()
}
