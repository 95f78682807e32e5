//! Factorizations, solvers and transforms.

use ttir_ir::{kinds::*, ops};

use crate::kinds::*;
use crate::syntax::Forms;

ops! {
    /// Builders of linear algebra.
    pub trait LinalgOps in "stablehlo";

    /// The Cholesky factor of each matrix in the last two dimensions: the lower triangle, or else the upper one.
    Cholesky = cholesky(a) { lower: Bool = false } [PURE] => one_type_format("$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// The `x` for which `a x = b`, or `x a = b` unless `left_side`, where `a` is triangular.
    TriangularSolve = triangular_solve(a, b) {
        left_side: Bool, lower: Bool, unit_diagonal: Bool, transpose_a: Transposition,
    } [PURE];
    /// The Fourier transform, or its inverse, over as many last dimensions as `fft_length` has sizes.
    Fft = fft(operand) { fft_type: FftType, fft_length: I64Array } [PURE] => format("$operand `,` `type` `=` bare($fft_type) `,` `length` `=` $fft_length
                attr-dict `:` functional-type(operands, results)");
}
