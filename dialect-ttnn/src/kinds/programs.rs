//! How an op's work is cut into blocks and dealt to cores. Sizes count tiles.

use ttir_ir::{Attr, AttrValue, Context, Registry, RegistryError, attr_kinds, attrs};

use super::{CoreCoord, CoreRangeSet, UnaryWithParam};

attrs! {
    /// A product in which each core reads its own blocks.
    pub struct MatmulReuseConfig in "#ttnn.matmul_multi_core_reuse_program_config" {
        compute_with_storage_grid_size: CoreCoord,
        in0_block_w: u64, out_subblock_h: u64, out_subblock_w: u64, per_core_m: u64, per_core_n: u64,
    } => format("`<` struct(qualified($compute_with_storage_grid_size), $in0_block_w, $out_subblock_h, $out_subblock_w,
                            $per_core_m, $per_core_n) `>`");

    /// A product whose factors are sent along the rows and the columns of a grid.
    pub struct MatmulMultiCastConfig in "#ttnn.matmul_multi_core_reuse_multi_cast_program_config" {
        compute_with_storage_grid_size: CoreCoord,
        in0_block_w: u64, out_subblock_h: u64, out_subblock_w: u64, out_block_h: u64, out_block_w: u64,
        per_core_m: u64, per_core_n: u64,
        transpose_mcast: bool,
        fused_activation: Option<UnaryWithParam>,
        fuse_batch: bool,
    } => format("`<` struct(qualified($compute_with_storage_grid_size), $in0_block_w, $out_subblock_h, $out_subblock_w,
                            $out_block_h, $out_block_w, $per_core_m, $per_core_n, $transpose_mcast,
                            qualified($fused_activation), $fuse_batch) `>`");

    /// A product of which one factor is sent to all cores.
    pub struct MatmulMultiCast1dConfig in "#ttnn.matmul_multi_core_reuse_multi_cast_1d_program_config" {
        compute_with_storage_grid_size: CoreCoord,
        in0_block_w: u64, out_subblock_h: u64, out_subblock_w: u64, out_block_h: u64, out_block_w: u64,
        per_core_m: u64, per_core_n: u64,
        fuse_batch: bool,
        fused_activation: Option<UnaryWithParam>,
        mcast_in0: bool,
        gather_in0: bool,
        hop_cores: CoreRangeSet,
        num_global_cb_receivers: u64,
        untilize_out: Option<bool>,
    } => format("`<` struct(qualified($compute_with_storage_grid_size), $in0_block_w, $out_subblock_h, $out_subblock_w,
                            $out_block_h, $out_block_w, $per_core_m, $per_core_n, $fuse_batch,
                            qualified($fused_activation), $mcast_in0, $gather_in0, qualified($hop_cores),
                            $num_global_cb_receivers, $untilize_out) `>`");

    /// A product whose right factor is sharded over the DRAM banks.
    pub struct MatmulDramShardedConfig in "#ttnn.matmul_multi_core_reuse_multi_cast_dram_sharded_program_config" {
        in0_block_w: u64, per_core_m: u64, per_core_n: u64, fused_activation: Option<UnaryWithParam>,
    } => format("`<` struct($in0_block_w, $per_core_m, $per_core_n, qualified($fused_activation)) `>`");

    /// The cores of an attention, and the queries and keys that each takes at a time.
    pub struct SdpaProgramConfig in "#ttnn.sdpa_program_config" {
        compute_with_storage_grid_size: CoreCoord,
        sub_core_grids: Option<CoreRangeSet>,
        q_chunk_size: u64,
        k_chunk_size: u64,
        exp_approx_mode: Option<bool>,
        max_cores_per_head_batch: Option<u32>,
    };

    /// The cores of a norm over a sharded tensor, and the block that each takes.
    pub struct LayerNormProgramConfig in "#ttnn.layernorm_sharded_multicore_program_config" {
        compute_with_storage_grid_size: CoreCoord, subblock_w: u64, block_h: u64, block_w: u64, inplace: bool,
    };
}

/// The program of a `matmul` or a `linear`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is named after what it holds")]
pub enum MatmulProgram {
    Reuse(MatmulReuseConfig),
    MultiCast(MatmulMultiCastConfig),
    MultiCast1d(MatmulMultiCast1dConfig),
    DramSharded(MatmulDramShardedConfig),
}

impl MatmulProgram {
    /// What is applied to the result, after any bias.
    pub fn fused_activation(&self) -> Option<&UnaryWithParam> {
        match self {
            Self::Reuse(_) => None,
            Self::MultiCast(config) => config.fused_activation.as_ref(),
            Self::MultiCast1d(config) => config.fused_activation.as_ref(),
            Self::DramSharded(config) => config.fused_activation.as_ref(),
        }
    }

    /// The number of tiles along the inner dimension that are summed before a partial result is stored.
    pub fn in0_block_w(&self) -> u64 {
        match self {
            Self::Reuse(config) => config.in0_block_w,
            Self::MultiCast(config) => config.in0_block_w,
            Self::MultiCast1d(config) => config.in0_block_w,
            Self::DramSharded(config) => config.in0_block_w,
        }
    }

    fn read(context: &Context, attr: Attr) -> Option<Self> {
        (context.read(attr).map(Self::Reuse))
            .or_else(|| context.read(attr).map(Self::MultiCast))
            .or_else(|| context.read(attr).map(Self::MultiCast1d))
            .or_else(|| context.read(attr).map(Self::DramSharded))
    }
}

attr_kinds! {
    /// Any [`MatmulProgram`]. A builder takes the attribute or its text.
    MatmulProgramConfig = "#ttnn.matmul_..._program_config<...>", reads MatmulProgram, takes AttrValue,
    |context, attr| MatmulProgram::read(context, attr),
    |context, value| context.parse_attr(value.as_str()?).ok();
}

pub(super) fn declare_matmul_programs(registry: &Registry) -> Result<(), RegistryError> {
    registry.declare::<MatmulReuseConfig>()?;
    registry.declare::<MatmulMultiCastConfig>()?;
    registry.declare::<MatmulMultiCast1dConfig>()?;
    registry.declare::<MatmulDramShardedConfig>()
}
