//! How precisely an op computes, and the options of convolutions.

use ttir_ir::{OpRef, attrs, enum_attr};

use super::{CoreRangeSet, DataType, Grid, Layout, TensorMemoryLayout, UnaryWithParam};

enum_attr! {
    /// In how many passes, from one to four, the matrix unit multiplies. Each takes in more bits of the factors.
    pub enum MathFidelity in "#ttnn.math_fidelity" { LoFi = "lofi", HiFi2 = "hifi2", HiFi3 = "hifi3", HiFi4 = "hifi4" }

    /// Along which dimension a convolution is cut so that each piece fits the cores' memory.
    #[non_exhaustive]
    pub enum Conv2dSliceType in "#ttnn.conv2d_slice_type" {
        DramHeight = "dram_height", DramWidth = "dram_width", L1Full = "l1_full",
    }
}

attrs! {
    /// How precisely an op computes. For a field that is absent, each kernel has its own default.
    #[derive(Copy, Default, Eq)]
    pub struct ComputeConfig in "#ttnn.device_compute_kernel_config" {
        math_fidelity: Option<MathFidelity>,
        /// Whether functions such as `exp` use their faster approximations.
        math_approx_mode: Option<bool>,
        /// Whether sums are kept in `f32`, and not in 16 bits.
        fp32_dest_acc_en: Option<bool>,
        /// Whether partial sums are added up in the core's memory.
        packer_l1_acc: Option<bool>,
        dst_full_sync_en: Option<bool>,
    };

    /// The options of a convolution over one or two dimensions. Only the first two change values.
    #[derive(Default)]
    pub struct Conv2dConfig in "#ttnn.conv2d_config" {
        /// The format that the weight and the bias are converted to.
        weights_dtype: Option<DataType>,
        /// What is applied to the result.
        activation: Option<UnaryWithParam>,
        deallocate_activation: Option<bool>,
        reallocate_halo_output: Option<bool>,
        act_block_h_override: Option<u32>,
        act_block_w_div: Option<u32>,
        reshard_if_not_optimal: Option<bool>,
        override_sharding_config: Option<bool>,
        shard_layout: Option<TensorMemoryLayout>,
        core_grid: Option<CoreRangeSet>,
        transpose_shards: Option<bool>,
        output_layout: Option<Layout>,
        enable_act_double_buffer: Option<bool>,
        enable_weights_double_buffer: Option<bool>,
        enable_kernel_stride_folding: Option<bool>,
        config_tensors_in_dram: Option<bool>,
        /// Only older compilers write this and the next two.
        enable_split_reader: Option<bool>,
        enable_subblock_padding: Option<bool>,
        in_place: Option<bool>,
    };

    /// Into how many pieces a convolution is cut, where 0 lets the runtime choose.
    pub struct Conv2dSliceConfig in "#ttnn.conv2d_slice_config" { slice_type: Conv2dSliceType, num_slices: u32 }
        => format("`<` params `>`");

    /// The options of a convolution over three dimensions.
    #[derive(Default)]
    pub struct Conv3dConfig in "#ttnn.conv3d_config" {
        weights_dtype: Option<DataType>,
        t_out_block: Option<u32>,
        w_out_block: Option<u32>,
        h_out_block: Option<u32>,
        c_out_block: Option<u32>,
        /// The number of input channels in each block of the prepared weight.
        c_in_block: Option<u32>,
        compute_with_storage_grid_size: Option<Grid>,
    } => format("`<` struct($weights_dtype, $t_out_block, $w_out_block, $h_out_block, $c_out_block, $c_in_block,
                            qualified($compute_with_storage_grid_size)) `>`");
}

impl ComputeConfig {
    /// The `compute_config` of any op. Every field is absent if it has none.
    pub fn of(op: OpRef<'_>) -> Self {
        op.read::<Self>("compute_config").unwrap_or_default()
    }
}
