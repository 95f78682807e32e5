//! TTNN's ops, which mean what Tenstorrent's runtime does with them. The files are named after the dialect's op
//! families.

mod activation;
mod attention;
mod collective;
mod convolution;
mod creation;
mod elementwise;
mod experts;
mod heads;
mod matmul;
mod memory;
pub(super) mod mesh;
mod normalization;
mod pooling;
mod reduction;
mod shape;
mod traces;

use ttir_dialect::ops as ttir;
use ttir_ir::OpRef;
use ttir_ttnn::kinds::{Conv2dConfig, MatmulProgramConfig};
use ttir_ttnn::ops::*;

use crate::SemanticsTable;

/// The ops that mean what TTIR's do, and whose operands and attributes have the same names.
macro_rules! like_ttir {
    ($table:ident: $($op:ident)* ; $($own:ident = $other:ident)*) => {
        $($table.like::<$op, ttir::$op>();)*
        $($table.like::<$own, ttir::$other>();)*
    };
}

/// Whether an activation is fused into `op`.
pub(crate) fn has_activation(op: OpRef<'_>) -> bool {
    let program = op.read::<MatmulProgramConfig>("matmul_program_config");
    op.attr("activation").or(op.attr(matmul::GATED)).is_some()
        || activation::has_lists(op)
        || program.is_some_and(|program| program.fused_activation().is_some())
        || op.read::<Conv2dConfig>("conv2d_config").is_some_and(|config| config.activation.is_some())
}

/// `table` must hold TTIR's ops.
pub(super) fn define(table: &mut SemanticsTable) {
    table.refusing(
        activation::has_unknown,
        "it has a fused activation, which is not known for this op",
        define_all,
    );
}

fn define_all(table: &mut SemanticsTable) {
    let first = table.count();
    like_ttir! { table:
        Abs Neg Sign Ceil Floor Reciprocal Sqrt Rsqrt Cbrt Exp Expm1 Log Log1p Sin Cos Tan Asin Acos Atan Atan2 Asinh
        Tanh Erf Erfc Relu Relu6 LeakyRelu Sigmoid Hardsigmoid Silu Mish Gelu GeluBw
        Add Subtract Multiply Remainder Maximum Minimum Where ClampScalar ClampTensor Typecast BitcastConvert
        Eq Ne Gt Ge Lt Le Isfinite LogicalNot LogicalAnd LogicalOr LogicalXor
        BitwiseNot BitwiseAnd BitwiseOr BitwiseXor LogicalLeftShift LogicalRightShift
        Zeros Ones Full Alloc Constant Rand Dropout
        Reshape Transpose Permute RepeatInterleave Concat Pad SliceStatic SliceDynamic
        Sum Mean Max Min Embedding GlobalAvgPool2d Adamw
        FillCache UpdateCache PagedUpdateCache PagedFillCache
        ScaledDotProductAttention ScaledDotProductAttentionDecode PagedScaledDotProductAttentionDecode
        PagedFlashMultiLatentAttentionDecode ChunkedScaledDotProductAttention SdpaFw SdpaBw Sampling
        ConcatenateHeads SplitQueryKeyValueAndSplitHeads
        MeshPartition AllGather AllReduce AllReduceAsync ReduceScatter DistributedRmsNorm DistributedLayerNorm
        SparseMatmul AllToAllDispatch AllToAllDispatchMetadata AllToAllCombine MoeExpertTokenRemap
        MoeGpt SelectiveReduceCombine TtLangOp;
        Divide = Div PowTensor = Pow EmbeddingBw = EmbeddingBackward Upsample = Upsample2d
        Quantize = QuantizeUnrolled Dequantize = DequantizeUnrolled Requantize = RequantizeUnrolled
    }
    table.wrap_elementwise(first, activation::has_lists, activation::around);
    table.undefined::<Generic>("it runs a kernel of its own, whose meaning is not in the module");
    attention::define(table);
    collective::define(table);
    convolution::define(table);
    creation::define(table);
    elementwise::define(table);
    experts::define(table);
    heads::define(table);
    matmul::define(table);
    memory::define(table);
    normalization::define(table);
    pooling::define(table);
    reduction::define(table);
    shape::define(table);
    traces::define(table);
}
