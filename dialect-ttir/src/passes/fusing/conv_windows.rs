//! Fusions that change what the window of a convolution covers.

use ttir_ir::rewrite::{Edit, Patterns, Rewriter};
use ttir_ir::{Dims, OpRef};

use super::convolution::Convolution;
use super::matching::{either_order, is_uniform_float, solely_made_by};
use super::reuse::Template;
use crate::ops::{Add, Conv3d, Pad};
use crate::prelude::*;
use crate::window::Slide;

pub(super) fn patterns() -> Patterns {
    Patterns::new().add(absorb_padding).add(join_branches)
}

/// Zeros around the images of a convolution are more of its own padding.
fn absorb_padding(op: OpRef<'_>) -> Option<impl Edit + use<>> {
    let conv =
        Convolution::of(op).filter(|conv| conv.pads_with_zeros() && !conv.sliding.images.is_flattened)?;
    let pad = solely_made_by::<Pad<'_>>(conv.input).filter(|pad| pad.value() == 0.0)?;
    let (by_dim, order) = (pad.amounts(), &conv.sliding.images.order);
    let amounts: Vec<_> = order.iter().map(|&dim| by_dim[dim]).collect();
    let [(0, 0), spatial @ .., (0, 0)] = amounts.as_slice() else { return None };
    spatial.iter().all(|&(before, after)| before >= 0 && after >= 0).then_some(())?;

    let totals = spatial.iter().zip(&conv.sliding.slides);
    let (mut padding, after): (Dims, Dims) =
        totals.map(|((before, after), slide)| (before + slide.before, after + slide.after)).unzip();
    if padding != after {
        // The hardware pads a volume evenly.
        (!op.is::<Conv3d<'_>>()).then_some(())?;
        padding.extend(after);
    }
    let (padded, mut operands) = (Template::of(op).attr("padding", padding), op.operands().to_vec());
    operands[0] = pad.input().id();
    Some(move |b: &mut Rewriter<'_>| padded.build(b, &operands))
}

/// conv(x, v, a) + conv(x, w, b) = conv(x, pad(w) + v, a + b), where the taps of w lie among those of v.
fn join_branches(op: Add<'_>) -> Option<impl Edit + use<>> {
    is_uniform_float(*op).then_some(())?;
    let (large, small, margins) = either_order(*op, |large, small| {
        let (large, small) = (Convolution::behind(large)?, Convolution::behind(small)?);
        margins(&large, &small).map(|margins| (large, small, margins))
    })?;
    let (joined, x) = (Template::of(large.op), large.input.id());
    let (outer, inner) = (large.weight.id(), small.weight.id());
    let biases: Vec<_> = large.bias.into_iter().chain(small.bias).map(|bias| bias.id()).collect();
    Some(move |b: &mut Rewriter<'_>| {
        let inner =
            if margins.iter().all(|&margin| margin == 0) { inner } else { b.pad(inner, &margins, 0.0)? };
        let mut operands = vec![x, b.add(inner, outer)?];
        match biases[..] {
            [first, second] => operands.push(b.add(first, second)?),
            _ => operands.extend(biases),
        }
        joined.build(b, &operands)
    })
}

/// The padding that lays the weight of `small` over that of `large`, if both read the same windows.
fn margins(large: &Convolution<'_>, small: &Convolution<'_>) -> Option<Dims> {
    let is_alike = large.pads_with_zeros()
        && small.pads_with_zeros()
        && large.input.id() == small.input.id()
        && large.sliding.images == small.sliding.images
        && large.weight.shape()[..2] == small.weight.shape()[..2];
    let mut margins = is_alike.then(|| Dims::from_elem(0, 4))?;
    for (large, small) in large.sliding.slides.iter().zip(&small.sliding.slides) {
        margins.extend(taps_around(large, small)?);
    }
    Some(margins)
}

/// How many taps of `large` lie before and after those of `small`.
fn taps_around(large: &Slide, small: &Slide) -> Option<[i64; 2]> {
    let offset = large.before - small.before;
    let is_in_step = (large.stride, large.output) == (small.stride, small.output)
        && (small.kernel == 1 || small.dilation == large.dilation)
        && offset % large.dilation == 0;
    let before = offset / large.dilation;
    let after = large.kernel - small.kernel - before;
    (is_in_step && before >= 0 && after >= 0).then_some([before, after])
}
