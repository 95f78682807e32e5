//! Factorizations, solvers and transforms.

use ttir_ir::kinds::*;
use ttir_ir::{DYNAMIC, ElementType, OpError, TensorRef, TensorType, bail, ensure, op_error, ops};

use crate::elements::classes::{FLOAT_OR_COMPLEX, INEXACT};
use crate::elements::{complex_of, ensure_one_element};
use crate::kinds::*;
use crate::rules::Rules;
use crate::shapes::{ensure_shape, shaped, show, sizes_agree};
use crate::syntax::Forms;

ops! {
    /// Builders of linear algebra.
    pub trait LinalgOps in "stablehlo" on crate::Stablehlo;

    /// The Cholesky factor of each matrix in the last two dimensions: the lower triangle, or else the upper one.
    Cholesky = cholesky(a) { lower: Bool = false } [PURE] => gives(factored), over(INEXACT),
        one_type_format("$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<OneType>(type(operands), type(results))");
    /// The `x` for which `a x = b`, or `x a = b` unless `left_side`, where `a` is triangular.
    TriangularSolve = triangular_solve(a, b) {
        left_side: Bool, lower: Bool, unit_diagonal: Bool, transpose_a: Transposition,
    } [PURE] => gives(solved), over(FLOAT_OR_COMPLEX);
    /// The Fourier transform, or its inverse, over as many last dimensions as `fft_length` has sizes.
    Fft = fft(operand) { fft_type: FftType, fft_length: I64Array } [PURE] => gives(transformed), over(FLOAT_OR_COMPLEX),
        format("$operand `,` `type` `=` bare($fft_type) `,` `length` `=` $fft_length
                attr-dict `:` functional-type(operands, results)");
}

/// The batch dimensions of `a`, and the size of its square matrices.
fn square_matrices(a: TensorRef<'_>) -> Result<(&[i64], i64), OpError> {
    match *a.shape() {
        [ref batch @ .., rows, columns] if sizes_agree(rows, columns) => Ok((batch, rows.max(columns))),
        _ => bail!("needs square matrices for 'a', but has the shape {}", show(a.shape())),
    }
}

fn factored(op: Cholesky<'_>) -> Result<TensorType, OpError> {
    square_matrices(op.a()).map(|_| op.a().ty().clone()) // C1 to C3
}

fn solved(op: TriangularSolve<'_>) -> Result<TensorType, OpError> {
    ensure!(op.transpose_a() != Transposition::Invalid, "cannot have {} for 'transpose_a'", op.transpose_a());
    ensure_one_element([op.a(), op.b()])?; // C1
    let (batch, size) = square_matrices(op.a())?;
    let matrix = if op.left_side() { [size, DYNAMIC] } else { [DYNAMIC, size] };
    ensure_shape("'b'", op.b(), &[batch, &matrix].concat())?; // C2, C3
    Ok(op.b().ty().clone())
}

fn transformed(op: Fft<'_>) -> Result<TensorType, OpError> {
    let (operand, lengths) = (op.operand(), op.fft_length());
    let is_sound = (1..=3).contains(&lengths.len()) && lengths.iter().all(|&length| length >= 0); // C3
    ensure!(is_sound, "needs 1 to 3 sizes for 'fft_length', but has {lengths:?}");
    let outer = operand.ty().rank().checked_sub(lengths.len()); // C1
    let outer = outer
        .ok_or_else(|| op_error!("cannot transform {} dimensions of {}", lengths.len(), operand.ty()))?;
    let signal = [&operand.shape()[..outer], lengths].concat();
    // The spectrum of a real signal is symmetric, so only its first half is kept.
    let mut spectrum = signal.clone();
    spectrum.iter_mut().rev().take(1).filter(|size| **size > 0).for_each(|size| *size = *size / 2 + 1);
    match (op.fft_type(), operand.element()) {
        (FftType::Fft | FftType::Ifft, ElementType::Complex(_)) => Ok(operand.ty().clone()),
        (FftType::Rfft, ElementType::Float(_)) => {
            ensure_shape("'operand'", operand, &signal)?; // C4
            complex_of(shaped(operand, spectrum))
        }
        (FftType::Irfft, ElementType::Complex(kind)) => {
            ensure_shape("'operand'", operand, &spectrum)?; // C5
            Ok(TensorType::new(signal, ElementType::Float(kind)))
        }
        (kind, element) => bail!("cannot take the {kind} of {element}"), // C2
    }
}
