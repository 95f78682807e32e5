//! Biases, transposes and slices around one matrix product.

use ttir_ir::OpRef;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter, require};

use super::matching::*;
use super::product::{Product, before_transpose, columns_dim, rows_dim};
use super::reuse::Template;
use crate::ops::{Add, DotGeneral, SliceStatic};
use crate::passes::support::{reshape_to, slice_along};

pub(super) fn biases() -> Patterns {
    Patterns::new().add(absorb_bias).add(erase_unused_dot_general)
}

pub(super) fn transposes() -> Patterns {
    Patterns::new().add(absorb_transposes)
}

pub(super) fn slices() -> Patterns {
    Patterns::new().add(slice_before_product)
}

/// matmul(a, b) + c = linear(a, b, c). A reshape may lie between if it keeps the dimensions along which c varies.
fn absorb_bias(op: Add<'_>) -> Option<impl Edit + use<>> {
    let shape = is_uniform_float(*op).then(|| output(*op).shape().to_vec())?;
    let (product, bias, bias_shape) = either_order(*op, |term, bias| {
        let product = Product::behind(before_reshapes(term))?;
        require(is_unshared(term), "another op uses the reshaped product")?;
        let (own, compact) = (output(product.op).shape(), before_broadcasts(bias));
        if term.shape() != shape {
            require(own == term.shape(), "the sum broadcasts the reshaped product")?;
            return Some((product, bias, bias.shape().to_vec()));
        }
        let varying = without_leading_ones(compact.shape());
        let last = shape.len().checked_sub(varying.len())?;
        require(
            own.ends_with(&shape[last..]),
            "the reshape changes a dimension along which the bias varies",
        )?;
        let source = before_reshapes(compact);
        let fits = without_leading_ones(source.shape()) == varying && source.ty().rank() <= own.len();
        let bias_shape = if fits { source.shape() } else { varying };
        Some((product, source, if bias_shape.is_empty() { vec![1] } else { bias_shape.to_vec() }))
    })?;
    let (linear, left, right, bias) =
        (product.as_linear(), product.left.value.id(), product.right.value.id(), bias.id());
    Some(move |b: &mut Rewriter<'_>| {
        let bias = reshape_to(b, bias, &bias_shape)?;
        let biased = linear.build(b, &[left, right, bias])?;
        reshape_to(b, biased, &shape)
    })
}

fn without_leading_ones(shape: &[i64]) -> &[i64] {
    &shape[shape.iter().take_while(|&&size| size == 1).count()..]
}

/// The driver keeps a `dot_general` that was fused away, since the op is not declared pure.
fn erase_unused_dot_general(op: DotGeneral<'_>) -> Option<impl Edit + use<>> {
    let op = op.is_unused().then(|| op.id())?;
    Some(move |b: &mut Rewriter<'_>| b.erase_op(op))
}

/// matmul(transpose(a), b) = matmul(a, b) with `transpose_a`, and likewise for b.
fn absorb_transposes(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let product = Product::of_matmul(op)?;
    let (left, right) = match [product.left, product.right].map(before_transpose) {
        [None, None] => return None,
        [left, right] => (left.unwrap_or(product.left), right.unwrap_or(product.right)),
    };
    let flipped =
        Template::of(op).attr("transpose_a", left.is_transposed).attr("transpose_b", right.is_transposed);
    let operands: Vec<_> =
        [left.value, right.value].into_iter().chain(product.bias).map(|it| it.id()).collect();
    Some(move |b: &mut Rewriter<'_>| flipped.build(b, &operands))
}

/// Some rows of a product need only those rows of its left factor, and some columns only those of its
/// right factor.
fn slice_before_product(op: SliceStatic<'_>) -> Option<impl Edit + use<>> {
    let whole = op.input();
    let product =
        Product::of_matmul(whole.defining_op().filter(|_| whole.has_one_use() && is_uniform(*op))?)?;
    let ranges = op.ranges().ok()?;
    let mut cut =
        (0..ranges.len()).filter(|&dim| ranges[dim].len != whole.shape()[dim] || ranges[dim].step < 0);
    let (Some(dim), None) = (cut.next(), cut.next()) else { return None };

    let (from_end, columns) = (ranges.len() - dim, columns_dim(product.right));
    let factor_cut = match columns {
        Some(columns) if from_end == 1 => (1, columns),
        _ if from_end == 1 + usize::from(columns.is_some()) => (0, rows_dim(product.left)?),
        _ => return None,
    };
    let bias_cut = product.bias.and_then(|bias| {
        Some((2, bias.ty().rank().checked_sub(from_end).filter(|&dim| bias.shape()[dim] > 1)?))
    });
    let bounds = [op.begins()[dim], op.ends()[dim], op.step()[dim]];
    let (smaller, mut operands) = (Template::of(product.op), product.op.operands().to_vec());
    Some(move |b: &mut Rewriter<'_>| {
        for (index, dim) in std::iter::once(factor_cut).chain(bias_cut) {
            operands[index] = slice_along(b, operands[index], dim, bounds)?;
        }
        smaller.build(b, &operands)
    })
}
