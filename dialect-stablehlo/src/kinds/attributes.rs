//! Enums and structured attributes.

use ttir_ir::{Attr, Dims, ElementType, attrs, enum_attr};

enum_attr! {
    /// Which relation a comparison tests.
    pub enum ComparisonDirection in "#stablehlo.comparison_direction" as "$value" {
        Eq = "EQ", Ne = "NE", Ge = "GE", Gt = "GT", Le = "LE", Lt = "LT",
    }
    /// The order that a comparison uses. `TOTALORDER` also ranks NaNs and tells the two zeros apart.
    pub enum ComparisonType in "#stablehlo.comparison_type" as "$value" {
        NoType = "NOTYPE", Float = "FLOAT", TotalOrder = "TOTALORDER", Signed = "SIGNED", Unsigned = "UNSIGNED",
    }
    /// How much speed a product may trade for accuracy.
    pub enum Precision in "#stablehlo.precision" as "$value" { Default = "DEFAULT", High = "HIGH", Highest = "HIGHEST" }
    /// The direction of a Fourier transform, and whether its signal is real.
    pub enum FftType in "#stablehlo.fft_type" as "$value" { Fft = "FFT", Ifft = "IFFT", Rfft = "RFFT", Irfft = "IRFFT" }
    /// A generator of random bits.
    pub enum RngAlgorithm in "#stablehlo.rng_algorithm" as "$value" {
        Default = "DEFAULT", ThreeFry = "THREE_FRY", Philox = "PHILOX",
    }
    /// A distribution of random numbers.
    pub enum RngDistribution in "#stablehlo.rng_distribution" as "$value" { Uniform = "UNIFORM", Normal = "NORMAL" }
    /// What is done to a matrix before a system is solved with it.
    pub enum Transposition in "#stablehlo.transpose" as "$value" {
        Invalid = "TRANSPOSE_INVALID", None = "NO_TRANSPOSE", Transpose = "TRANSPOSE", Adjoint = "ADJOINT",
    }
    /// How the accuracy of a function is asked for.
    pub enum AccuracyMode in "#stablehlo.result_accuracy_mode" {
        Default = "DEFAULT", Highest = "HIGHEST", Tolerance = "TOLERANCE",
    }
}

attrs! {
    /// The error that a transcendental function may have.
    pub struct ResultAccuracy in "#stablehlo.result_accuracy" {
        atol: f64 = 0.0, rtol: f64 = 0.0, ulps: i64 = 0, mode: AccuracyMode,
    } => format("`<` struct($atol, $rtol, $ulps, qualified($mode)) `>`");

    /// The channel that ops communicate over. Its `kind` is 1 between devices, 2 to the host and 3 from it.
    pub struct ChannelHandle in "#stablehlo.channel_handle" { handle: i64, kind as "type": i64 };

    /// The dimensions that a product pairs up, and those that it sums over.
    #[derive(Default)]
    pub struct DotDimensions in "#stablehlo.dot" {
        lhs_batching_dimensions: Dims = Dims::new(),
        rhs_batching_dimensions: Dims = Dims::new(),
        lhs_contracting_dimensions: Dims = Dims::new(),
        rhs_contracting_dimensions: Dims = Dims::new(),
    };

    /// The number formats in which a product is computed.
    pub struct DotAlgorithm in "#stablehlo.dot_algorithm" {
        lhs_precision_type: ElementType,
        rhs_precision_type: ElementType,
        accumulation_type: ElementType,
        lhs_component_count: i64,
        rhs_component_count: i64,
        num_primitive_operations: i64,
        allow_imprecise_accumulation: bool,
    };

    /// The role of each dimension in a gather.
    #[derive(Default)]
    pub struct GatherDimensions in "#stablehlo.gather" {
        /// The dimensions of the result that run within a slice.
        offset_dims: Dims = Dims::new(),
        /// The dimensions of the operand along which a slice has one element, and which the result drops.
        collapsed_slice_dims: Dims = Dims::new(),
        /// The dimensions of the operand that run in step with `start_indices_batching_dims`.
        operand_batching_dims: Dims = Dims::new(),
        /// The dimensions of the indices that run in step with `operand_batching_dims`.
        start_indices_batching_dims: Dims = Dims::new(),
        /// The dimension of the operand that each part of an index is for.
        start_index_map: Dims = Dims::new(),
        /// The dimension of the indices that holds those parts, or their rank if an index is one number.
        index_vector_dim: i64 = 0,
    };

    /// The role of each dimension in a scatter. The fields mirror those of [`GatherDimensions`].
    #[derive(Default)]
    pub struct ScatterDimensions in "#stablehlo.scatter" {
        update_window_dims: Dims = Dims::new(),
        inserted_window_dims: Dims = Dims::new(),
        input_batching_dims: Dims = Dims::new(),
        scatter_indices_batching_dims: Dims = Dims::new(),
        scatter_dims_to_operand_dims: Dims = Dims::new(),
        index_vector_dim: i64 = 0,
    };

    /// A result of a custom call that shares its memory with an operand. The indices lead into tuples.
    pub struct OutputOperandAlias in "#stablehlo.output_operand_alias" {
        output_tuple_indices: Dims, operand_index: i64, operand_tuple_indices: Dims,
    };

    /// Groups of devices, in each of which only the positions along `axes` differ.
    pub struct MeshAxesGroups in "#stablehlo.replica_group_mesh_axes" {
        /// The name of a mesh, or a mesh itself.
        mesh: Attr,
        /// An array of StableHLO's or Shardy's references to axes.
        axes: Attr,
    };

    /// A named axis of an [`InlineMesh`].
    pub struct MeshAxis in "#stablehlo.mesh_axis" { name: String, size: i64 };

    /// A grid of devices.
    pub struct InlineMesh in "#stablehlo.mesh" { axes: Vec<MeshAxis>, device_ids: Option<Attr> }
        => format("`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`");

    /// The factor `size` of an axis, which follows factors whose product is `pre_size`.
    pub struct SubAxis in "#stablehlo.sub_axis_info" { pre_size: i64, size: i64 }
        => format("`` `(` $pre_size `)` `` $size");

    /// An axis of a mesh, or a factor of one.
    pub struct AxisRef in "#stablehlo.axis_ref" { name: String, sub_axis_info: Option<SubAxis> };
}
