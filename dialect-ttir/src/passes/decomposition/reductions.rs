//! Boolean reductions as arithmetic, and reductions over one dimension at a time.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{DenseElements, Dims, ElementType, OpError, OpRef, TensorType, ValueId, op_error};

use super::dims::{merged_size, order_of, other_dims};
use crate::ops::{Argmax, Prod, ReduceAnd, ReduceOr, reduced_dims};
use crate::passes::support::*;
use crate::prelude::*;

/// reduce_and(x) = prod(x != 0)
pub(super) fn reduce_and(op: ReduceAnd<'_>) -> Option<impl Edit + use<>> {
    let (flags, keep_dim) = (Flags::of(*op)?, op.keep_dim());
    Some(move |b: &mut Rewriter<'_>| {
        let x = flags.build(b)?;
        let all = b.with(over(&flags.dims)).prod(x, keep_dim)?;
        as_result(b, all, 0)
    })
}

/// reduce_or(x) = sum(x != 0) != 0
pub(super) fn reduce_or(op: ReduceOr<'_>) -> Option<impl Edit + use<>> {
    let (flags, keep_dim, result) = (Flags::of(*op)?, op.keep_dim(), op.result_type(0).element());
    Some(move |b: &mut Rewriter<'_>| {
        let x = flags.build(b)?;
        let count = b.with(over(&flags.dims)).sum(x, keep_dim)?;
        let any = is_nonzero(b, count, flags.element)?;
        b.with(Options::new().output(result)).typecast(any)
    })
}

/// The input of a boolean reduction as 0 and 1, in a float type, where a count cannot wrap to zero.
struct Flags {
    input: ValueId,
    is_ready: bool,
    element: ElementType,
    dims: Dims,
}

impl Flags {
    fn of(op: OpRef<'_>) -> Option<Self> {
        let dims = order_of(&[&is_plain(op).then(|| reduced_dims(op).ok())??]);
        let input = op.operands().tensors().at(0);
        let element = if input.element() == ElementType::BF16 { ElementType::BF16 } else { ElementType::F32 };
        Some(Self { input: input.id(), is_ready: is_zero_or_one(*input), element, dims })
    }

    fn build(&self, b: &mut Rewriter<'_>) -> Result<ValueId, OpError> {
        if self.is_ready {
            cast_to(b, self.input, self.element)
        } else {
            is_nonzero(b, self.input, self.element)
        }
    }
}

fn is_nonzero(b: &mut Rewriter<'_>, x: ValueId, element: ElementType) -> Result<ValueId, OpError> {
    let zeros =
        DenseElements::from_i64s(type_of(b, x)?, [0]).ok_or_else(|| op_error!("needs real numbers"))?;
    let zeros = b.constant(&zeros)?;
    b.with(Options::new().output(element)).ne(x, zeros)
}

fn over(dims: &[i64]) -> Options {
    Options::new().attr("dim_arg", dims)
}

/// The dimensions of a reduction over several but not all of them, which devices cannot do at once.
fn several_dims(op: OpRef<'_>, input: &TensorType) -> Option<Vec<usize>> {
    is_plain(op).then(|| reduced_dims(op).ok())?.filter(|dims| (2..input.rank()).contains(&dims.len()))
}

/// prod(x, [i, j]) = prod(prod(x, [j]), [i])
pub(super) fn prod(op: Prod<'_>) -> Option<impl Edit + use<>> {
    let dims = several_dims(*op, op.input().ty()).filter(|_| keeps_element(*op))?;
    let (x, keep_dim, element) = (op.input().id(), op.keep_dim(), op.input().element());
    // Partial products are carried as the whole one is, so that they neither round nor overflow sooner.
    let partial = if element.is_float() && element != ElementType::F64 { ElementType::F32 } else { element };
    Some(move |b: &mut Rewriter<'_>| {
        let x = cast_to(b, x, partial)?;
        let product =
            dims.iter().rev().try_fold(x, |x, &dim| b.with(over(&[dim as i64])).prod(x, keep_dim))?;
        as_result(b, product, 0)
    })
}

/// argmax(x, dims) = argmax(x with dims merged into its last dimension, [last])
pub(super) fn argmax(op: Argmax<'_>) -> Option<impl Edit + use<>> {
    let input = op.input().ty();
    let dims = several_dims(*op, input)?;
    let kept = other_dims(input, &dims);
    let shape: Dims = kept.iter().map(|&dim| input.dim(dim)).chain([merged_size(input, &dims)?]).collect();
    let options = over(&[kept.len() as i64]).output(op.result_type(0).element());
    let (x, keep_dim) = (op.input().id(), op.keep_dim());
    Some(move |b: &mut Rewriter<'_>| {
        let x = permute_by(b, x, &order_of(&[&kept, &dims]))?;
        let x = reshape_to(b, x, &shape)?;
        let positions = b.with(options).argmax(x, keep_dim)?;
        as_result(b, positions, 0)
    })
}
