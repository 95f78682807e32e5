//! Repetition that was spelled as a broadcast between reshapes.

use ttir_ir::Dims;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

use super::matching::*;
use crate::ops::{Broadcast, Reshape, Unsqueeze};
use crate::passes::support::reshape_to;
use crate::prelude::*;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(fuse_repeat)
}

/// Merging a stretched dimension into the one before it repeats each position of that one. Merging it into
/// the one after it repeats that one whole.
fn fuse_repeat(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let stretch = solely_made_by::<Broadcast<'_>>(op.input()).filter(|_| is_uniform(*op))?;
    let mut factors = stretch.broadcast_dimensions().iter().enumerate().filter(|&(_, &factor)| factor != 1);
    let (Some((stretched, &repeats)), None) = (factors.next(), factors.next()) else { return None };
    let (source, result) = (stretch.input(), output(*op).shape());
    let x = made_by::<Unsqueeze<'_>>(source).map_or(before_reshapes(source), Unsqueeze::input);
    (x == source || source.has_one_use()).then_some(())?;

    let mut unstretched = Dims::from(source.shape());
    unstretched.remove(stretched);
    // The input that gives the result when `dim` is repeated. Later dimensions may be reshaped freely.
    let input_for = |dim: usize| {
        let size = *unstretched.get(dim)?;
        let mut shape = Dims::from(result);
        let merges = *shape.get(dim)? == size * repeats && shape[..dim] == unstretched[..dim];
        shape[dim] = size;
        // Without a dimension that was put in for the purpose, stretching a 1 is just a broadcast.
        (merges && (size > 1 || x.shape() == &shape[..])).then_some((dim, shape))
    };
    let (dim, shape) = stretched.checked_sub(1).and_then(input_for).or_else(|| input_for(stretched))?;
    let x = x.id();
    Some(move |b: &mut Rewriter<'_>| {
        let x = reshape_to(b, x, &shape)?;
        if dim < stretched {
            return b.repeat_interleave(x, repeats, dim as i64);
        }
        let mut factors = Dims::from_elem(1, shape.len());
        factors[dim] = repeats;
        b.repeat(x, &factors)
    })
}
