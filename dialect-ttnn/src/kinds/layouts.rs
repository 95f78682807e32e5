//! Where a tensor lies, and in which order.

use ttir_ir::{AffineMapText, Context, Dims, OpError, Type, TypeKind, attrs, ensure, enum_attr};

use super::{Grid, TensorMesh};

enum_attr! {
    /// A memory. All but `system_memory` are the device's.
    #[non_exhaustive]
    pub enum BufferType in "#ttnn.buffer_type" {
        Dram = "dram", L1 = "l1", SystemMemory = "system_memory", L1Small = "l1_small", Trace = "trace",
    }

    /// The order of a tensor's elements in memory.
    pub enum Layout in "#ttnn.layout" { RowMajor = "row_major", Tile = "tile", Invalid = "invalid" }

    /// How a tensor is spread over the device's cores or banks.
    #[non_exhaustive]
    pub enum TensorMemoryLayout in "#ttnn.tensor_memory_layout" {
        Interleaved = "interleaved", HeightSharded = "height_sharded", WidthSharded = "width_sharded",
        BlockSharded = "block_sharded", NdSharded = "nd_sharded",
    }

    /// The order in which shards go to the cores of a grid.
    pub enum ShardOrientation in "#ttnn.shard_orientation" { RowMajor = "row_major", ColMajor = "col_major" }

    /// How shards of any rank are dealt to cores.
    #[non_exhaustive]
    pub enum ShardDistributionStrategy in "#ttnn.shard_distribution_strategy" {
        RoundRobin1d = "round_robin_1d", Grid2d = "grid_2d",
    }
}

attrs! {
    /// `#ttnn.shape<2x3>`.
    pub struct Shape in "#ttnn.shape" { shape: Dims } => format("`<` dims($shape) `>`");

    /// `#ttnn.core_coord<1, 2>`: a core, or the size of a grid of cores.
    #[derive(Copy, Eq)]
    pub struct CoreCoord in "#ttnn.core_coord" { x: u64, y: u64 } => format("`<` params `>`");

    /// `#ttnn.core_range<(0,0), (7,3)>`: a rectangle of cores, with both of its corners.
    #[derive(Copy, Eq)]
    pub struct CoreRange in "#ttnn.core_range" { start_x: u64, start_y: u64, end_x: u64, end_y: u64 }
        => format("`<` `(` $start_x `,` `` $start_y `)` `,` `(` $end_x `,` `` $end_y `)` `>`");

    /// Any number of rectangles of cores.
    pub struct CoreRangeSet in "#ttnn.core_range_set" { core_ranges: Vec<CoreRange> = Vec::new() }
        => format("`<` (`[` qualified($core_ranges)^ `]`)? `>`");

    /// The cores that hold a tensor's shards, and the rows and columns of one shard.
    pub struct ShardSpec in "#ttnn.shard_spec" {
        core_range_set: CoreRangeSet, shape: Shape, shard_orientation: ShardOrientation,
    } => format("`<` $core_range_set `,` $shape `,` stripped($shard_orientation) `>`");

    /// As [`ShardSpec`], for shards of any rank.
    pub struct NdShardSpec in "#ttnn.nd_shard_spec" {
        core_range_set: CoreRangeSet,
        shape: Shape,
        shard_orientation: ShardOrientation,
        shard_distribution_strategy: ShardDistributionStrategy,
    } => format("`<` $core_range_set `,` $shape `,` stripped($shard_orientation) `,`
                 stripped($shard_distribution_strategy) `>`");

    /// A memory, and how a tensor is spread over it.
    pub struct MemoryConfig in "#ttnn.memory_config" {
        buffer_type: BufferType,
        tensor_memory_layout: Option<TensorMemoryLayout>,
        shard_spec: Option<ShardSpec>,
        nd_shard_spec: Option<NdShardSpec>,
    } => format("`<` stripped($buffer_type) (`,` stripped($tensor_memory_layout)^)? (`,` qualified($shard_spec)^)?
                 (`,` qualified($nd_shard_spec)^)? `>`");

    /// The encoding of a tensor. [`Storage`](crate::Storage) gives what matters to its values.
    pub struct TtnnLayout in "#ttnn.ttnn_layout" {
        /// From a position in the tensor to a row and a column.
        linear: AffineMapText,
        /// The number of shards along the rows and the columns.
        grid_shape: Dims,
        /// From a shard to its core. Only older compilers write it.
        grid_map: Option<AffineMapText>,
        tensor_mesh: Option<TensorMesh>,
        /// One shard: its size, its numbers or tiles, and its [`BufferType`].
        memref: Type,
        mem_layout: Option<TensorMemoryLayout>,
        core_range_set: Option<CoreRangeSet>,
        ignore_physical_layout: bool = false,
        /// Only older compilers write it.
        exact_grid: bool = false,
    } => format("`<` $linear `,` `<` dims($grid_shape) (`,` $grid_map^)? `>` `,` (`mesh` `=` $tensor_mesh^ `,`)? $memref
                 (`,` stripped($mem_layout)^)? (`,` `core_ranges` `=` $core_range_set^)?
                 (`,` `ignorePhysicalLayout` `=` $ignore_physical_layout^)? (`,` `exactGrid` `=` $exact_grid^)? `>`"),
        check(|layout, context| is_memref(layout.memref, context));

    /// The encoding of a tensor whose shards have any rank.
    pub struct NdLayout in "#ttnn.ttnn_nd_layout" {
        grid: Grid,
        /// One shard: its size, its numbers or tiles, and its [`BufferType`].
        memref: Type,
        mem_layout: TensorMemoryLayout,
        shard_orientation: Option<ShardOrientation>,
        shard_distribution_strategy: Option<ShardDistributionStrategy>,
    } => format("`<` $grid `,` $memref `,` stripped($mem_layout) (`,` stripped($shard_orientation)^)?
                 (`,` stripped($shard_distribution_strategy)^)? `>`"),
        check(|layout, context| is_memref(layout.memref, context));

    /// The encoding of a tensor that holds the number of a trace.
    pub struct TraceId in "#ttnn.trace_id" {};
}

fn is_memref(ty: Type, context: &Context) -> Result<(), OpError> {
    let is_memref = matches!(context.type_kind(ty), TypeKind::MemRef { .. });
    ensure!(is_memref, "needs a memref for its shard, but has {}", context.display(ty));
    Ok(())
}
