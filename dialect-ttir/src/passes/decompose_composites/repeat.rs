//! Tiling as concatenation.

use ttir_ir::rewrite::{Edit, Rewriter};
use ttir_ir::{OpError, ValueId};

use crate::ops::Repeat;
use crate::passes::support::{as_result, is_plain};
use crate::prelude::*;

/// repeat(x, [m, n]) = n copies along dimension 1 of m copies along dimension 0 of x
pub(super) fn repeat(op: Repeat<'_>) -> Option<impl Edit + use<>> {
    let (x, counts) = (op.input().id(), op.repeat_dimensions().to_vec());
    is_plain(*op).then_some(move |b: &mut Rewriter<'_>| {
        let tiled = counts.into_iter().zip(0..).try_fold(x, |x, (count, dim)| copies(b, x, count, dim))?;
        as_result(b, tiled, 0)
    })
}

/// Doubles `x` once for each bit of `count`, which is positive.
fn copies(b: &mut Rewriter<'_>, x: ValueId, count: i64, dim: i64) -> Result<ValueId, OpError> {
    (0..count.ilog2()).rev().try_fold(x, |run, bit| {
        let doubled = b.concat(&[run, run], dim)?;
        if (count >> bit) & 1 == 1 { b.concat(&[x, doubled], dim) } else { Ok(doubled) }
    })
}
