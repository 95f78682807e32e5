//! Stable sorts by several keys, or by any comparison.

use super::joining::{Join, map};
use crate::Expr;

/// The positions along `dim` in sorted order. Each key says whether it descends, and breaks the ties of
/// those before it. There is at least one.
pub(crate) fn order_by_keys<'g>(keys: &[(Expr<'g>, bool)], dim: usize) -> Expr<'g> {
    let ranked = |key: Expr<'g>, descends| key.argsort(dim, key.dim(dim), descends);
    let (&(last, descends), others) = keys.split_last().expect("there is a key");
    others.iter().rev().fold(ranked(last, descends), |order, &(key, descends)| {
        order.gather(dim, ranked(key.gather(dim, order), descends))
    })
}

/// The same where `precedes` says whether one element of `inputs` must come before another. This is a bitonic
/// network whose exchanges all ascend, so a row may have any length.
pub(crate) fn order_by<'g>(inputs: &[Expr<'g>], dim: usize, precedes: Join<'_, 'g>) -> Expr<'g> {
    let (g, shape, inputs) = (inputs[0].graph(), inputs[0].shape(), map(inputs, Expr::stored));
    let (order, size) = (g.iota(&shape, dim), shape[dim]);
    let merges = (1..=size.next_power_of_two().ilog2()).map(|level| 1_usize << level);
    let masks =
        merges.flat_map(|run| [run - 1].into_iter().chain((0..run.ilog2() - 1).rev().map(|bit| 1 << bit)));
    for mask in masks.take_while(|_| !g.has_failed()) {
        g.scoped(|| {
            let [exchanged] = g.scoped(|| {
                let place = g.positions(&[size]);
                let partner = (place ^ mask).lt(size).select(place ^ mask, place);
                let [low, high] =
                    [place.minimum(partner), place.maximum(partner)].map(|at| order.take(dim, at).stored());
                let [earlier, later] = [low, high].map(|at| map(&inputs, |x| x.gather(dim, at)));
                let (keeps, swaps) =
                    (precedes(&earlier, &later)[0].stored(), precedes(&later, &earlier)[0].stored());
                let is_in_order = keeps.eq(swaps).select(low.le(high), keeps);
                [is_in_order.select(order, order.take(dim, partner))]
            });
            order.write(&vec![0; shape.len()], exchanged);
            []
        });
    }
    order
}
