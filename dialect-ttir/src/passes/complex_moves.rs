//! `ttir-decompose-complex-permute` and `ttir-decompose-complex-reshape`. Devices tile the last two
//! dimensions, so these passes leave a swap of those two as the only move that changes the last.

use ttir_ir::Dims;
use ttir_ir::pass::Pass;
use ttir_ir::rewrite::{Edit, Patterns, Rewriter};

use super::support::permutation::{apply, compose, inverse, is_identity, swapping};
use super::support::{is_plain, keeps_element, reshape_to};
use crate::ops::{Permute, Reshape};
use crate::prelude::*;

pub(super) fn permute_pass() -> Pass {
    let summary = "Splits each permute into a swap of the last two dimensions and permutes that leave the last in place.";
    Pass::new("ttir-decompose-complex-permute", summary, |module, _| {
        Patterns::new().add(split_permute).apply_once(module).map(drop)
    })
}

pub(super) fn reshape_pass() -> Pass {
    let summary = "Adds or removes a last dimension of size 1 with a swap of the last two dimensions, not with a reshape.";
    Pass::new("ttir-decompose-complex-reshape", summary, |module, _| {
        Patterns::new().add(split_reshape).apply_once(module).map(drop)
    })
}

fn last_two_swapped(rank: usize) -> Option<Dims> {
    (rank >= 2).then(|| swapping(rank, rank - 2, rank - 1))
}

/// permute(x) = outer(swap(outer(x))), where an outer permute keeps the last dimension last
fn split_permute(op: Permute<'_>) -> Option<impl Edit + use<>> {
    let (order, rank) = (op.permutation(), op.permutation().len());
    let swap = last_two_swapped(rank).filter(|_| is_plain(*op) && keeps_element(*op))?;
    let (last, becomes_last) = (rank - 1, order[rank - 1] as usize);
    (becomes_last != last && order != &swap[..]).then_some(())?;
    let needs_two = order[last - 1] as usize == last;
    let before = if needs_two { compose(order, &swap) } else { swapping(rank, becomes_last, last - 1) };
    let after = compose(&inverse(&compose(&before, &swap)), order);
    let x = op.input().id();
    Some(move |b: &mut Rewriter<'_>| {
        let mut steps = [before, swap, after].into_iter().filter(|step| !is_identity(step));
        steps.try_fold(x, |x, step| b.with(Options::new().unit_attr("decomposed")).permute(x, &step))
    })
}

/// reshape(x) = reshape(swap(reshape(x))), where one of the swapped dimensions has size 1
fn split_reshape(op: Reshape<'_>) -> Option<impl Edit + use<>> {
    let input = (is_plain(*op) && keeps_element(*op)).then(|| op.input().ty())?;
    let target = Dims::from(op.result_type(0).shape());
    let before = shape_to_swap(input.shape(), &target, input.element_count().filter(|&count| count > 1)?)?;
    let (x, swap) = (op.input().id(), last_two_swapped(before.len())?);
    Some(move |b: &mut Rewriter<'_>| {
        let x = reshape_to(b, x, &before)?;
        let x = b.permute(x, &swap)?;
        reshape_to(b, x, &target)
    })
}

/// The shape whose last two dimensions are swapped on the way from `input` to `target`, if only one of
/// them ends in 1. Where it can, it spares one of the reshapes.
fn shape_to_swap(input: &[i64], target: &[i64], count: i64) -> Option<Dims> {
    let removes_one = input.ends_with(&[1]);
    (removes_one != target.ends_with(&[1])).then_some(())?;
    let flat = Dims::from_slice(&if removes_one { [count, 1] } else { [1, count] });
    let is_not_one = |size: &&i64| **size != 1;
    if !input.iter().filter(is_not_one).eq(target.iter().filter(is_not_one)) {
        return (removes_one && target.starts_with(&[1])).then_some(flat);
    }
    let swapped_target = last_two_swapped(target.len()).map(|swap| apply(target, &swap));
    let mut choices = [Some(Dims::from(input)), swapped_target];
    if !removes_one {
        choices.reverse();
    }
    let moves_a_one =
        |shape: &Dims| matches!(shape[..], [.., rows, columns] if (rows == 1) != (columns == 1));
    Some(choices.into_iter().flatten().find(moves_a_one).unwrap_or(flat))
}
