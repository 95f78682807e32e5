//! Matrix products.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of matrix products.
    pub trait MatmulOps in "ttnn" on crate::Ttnn;

    /// The product of the matrices in the last two dimensions of `a` and `b`, each transposed first if its
    /// attribute says so. The other dimensions broadcast. `activation`, or that of the program, is applied to the
    /// result.
    Matmul = matmul(a, b) {
        transpose_a: Bool = false, transpose_b: Bool = false, matmul_program_config: Option<MatmulProgramConfig>,
        activation: Option<Str>, compute_config: Option<ComputeConfig>,
    } [PURE];

    /// As `matmul`, with `bias` added before the activation.
    Linear = linear(a, b, bias: optional) {
        transpose_a: Bool = false, transpose_b: Bool = false, matmul_program_config: Option<MatmulProgramConfig>,
        activation: Option<Str>, compute_config: Option<ComputeConfig>,
    } [PURE];
}
