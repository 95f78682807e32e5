//! Repetition that was spelled as a broadcast between reshapes.

use ttir_ir::Dims;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

use super::matching::*;
use crate::ops::{Broadcast, Reshape};
use crate::passes::support::reshape_to;
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_repeat_interleave)
}

/// Merging a stretched dimension into the one before it repeats each position of that one.
fn fuse_repeat_interleave(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let stretch = solely_made_by::<Broadcast<'_>>(op.input()).filter(|_| is_plain(*op))?;
    let mut factors = stretch.broadcast_dimensions().iter().enumerate().filter(|&(_, &factor)| factor != 1);
    let (Some((stretched, &repeats)), None) = (factors.next(), factors.next()) else { return None };
    let (dim, source) = (stretched.checked_sub(1)?, stretch.input());
    let (mut shape, size) = (Dims::from(output(*op).shape()), source.shape()[dim]);
    let merges = *shape.get(dim)? == size * repeats && shape[..dim] == source.shape()[..dim];
    (merges && size > 1).then_some(())?;
    shape[dim] = size;
    let x = before_reshapes(source).id();
    Some(move |b: &mut Rewriter<'_>| {
        let x = reshape_to(b, x, &shape)?;
        b.repeat_interleave(x, repeats, dim as i64)
    })
}
