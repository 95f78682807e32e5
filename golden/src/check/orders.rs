//! The other axis orders in which a location's tensor may hold its value.
//!
//! A compiler moves permutes and reshapes past other ops, which then run on their operands in another
//! order. A reshape keeps the order of the elements, so only the permutes nearby give new ones.

use std::collections::{HashSet, VecDeque};

use ttir_ir::{ColumnSnapshot, OpRef, ValueRef};

use super::side::{Observed, fetch};
use crate::compare::sampled;
use crate::kernel::Shape;
use crate::lazy::count;
use crate::{EvalError, Evaluator, Number, Semantics, Tensor, stored_type};

/// How far a permute is looked for, in values, and how many orders are tried.
const MOST_VISITS: usize = 96;
const MOST_ORDERS: usize = 12;
/// The elements by which orders are told apart.
const SAMPLES: usize = 1024;

/// The steps from a value to a tensor: each reshapes to a shape, and then permutes that.
#[derive(Clone, Default)]
pub(super) struct Order(Vec<(Shape, Vec<usize>)>);

impl Order {
    /// The orders that the permutes around `value` could give it, the nearest first.
    pub(super) fn around(value: ValueRef<'_>, semantics: &ColumnSnapshot<Semantics>) -> Vec<Self> {
        let Ok((_, shape)) = stored_type(value) else { return Vec::new() };
        let fingerprint =
            |order: &Self| sampled(count(&shape), 16).map(|at| order.place(at)).collect::<Vec<_>>();
        let (mut orders, mut known) = (Vec::new(), HashSet::from([fingerprint(&Self::default())]));
        let (mut pending, mut seen) =
            (VecDeque::from([(value, Self::default())]), HashSet::from([value.id()]));
        while let Some((near, order)) = pending.pop_front().filter(|_| orders.len() < MOST_ORDERS) {
            let users = near.users().take(MOST_VISITS).map(|op| (op, true));
            for (op, is_user) in near.defining_op().map(|op| (op, false)).into_iter().chain(users) {
                let Some(leeway) = op.def().and_then(|def| semantics.get(def)).map(|it| &it.of(op).leeway)
                else {
                    continue;
                };
                let beyond = match leeway.order.as_ref().and_then(|order| order(op)) {
                    Some(permutation) => order.across(op, permutation, is_user, &shape),
                    // Nothing is moved past a product.
                    None => {
                        Some(order.clone()).filter(|_| leeway.terms.is_none() || op.operands().len() == 1)
                    }
                };
                let Some(beyond) = beyond else { continue };
                // A permute that leaves its operand as it was is at fault.
                let undoes_own = near.id() == value.id() && !is_user;
                if known.insert(fingerprint(&beyond)) && !undoes_own {
                    orders.push(beyond.clone());
                }
                for next in op.operands().iter().chain(op.results()) {
                    if seen.len() < MOST_VISITS && seen.insert(next.id()) {
                        pending.push_back((next, beyond.clone()));
                    }
                }
            }
        }
        // A compiler gives images the order that its convolutions want, with permutes that the module lacks.
        if shape.len() == 4 && !value.defining_op().is_some_and(|op| moves_data(op, semantics)) {
            let images = [vec![0, 2, 3, 1], vec![0, 3, 1, 2]].map(|order| Self(vec![(shape.clone(), order)]));
            orders.extend(images.into_iter().filter(|order| known.insert(fingerprint(order))));
        }
        orders
    }

    /// This order, continued with or against the direction of `op`, for a value of shape `own`.
    fn across(
        &self,
        op: OpRef<'_>,
        mut permutation: Vec<usize>,
        is_forward: bool,
        own: &Shape,
    ) -> Option<Self> {
        let mut shape = stored_type(op.operand(0)).ok()?.1;
        if !is_forward {
            shape = permuted(&shape, &permutation);
            permutation =
                (0..shape.len()).filter_map(|dim| permutation.iter().position(|&it| it == dim)).collect();
        }
        // Past a slice, a concatenation or a reduction, the sizes differ but the axes are the same.
        if count(&shape) != count(own) {
            let current = self.0.last().map_or(own.clone(), |(shape, order)| permuted(shape, order));
            shape = Some(current).filter(|current| current.len() == shape.len())?;
        }
        Some(Self(self.0.iter().cloned().chain([(shape, permutation)]).collect()))
    }

    /// Where the value's element `index` lies in the tensor.
    fn place(&self, index: usize) -> usize {
        self.0.iter().fold(index, |index, (shape, order)| {
            let coordinate = |dim: usize| index / count(&shape[dim + 1..]) % shape[dim];
            order.iter().fold(0, |place, &dim| place * shape[dim] + coordinate(dim))
        })
    }

    /// The one of `orders` in which `found` is clearly closer to `expected` than it is as it stands.
    pub(super) fn closest<'o>(orders: &'o [Self], expected: &Tensor, found: &Tensor) -> Option<&'o Self> {
        let at = |tensor: &Tensor, index| tensor.get(index).map_or(f64::NAN, Number::to_f64);
        // Each element counts up to 1, so that neither a mask nor a NaN drowns the others.
        let distance = |order: &Self| -> f64 {
            let error = |index| match (at(expected, index), at(found, order.place(index))) {
                (x, y) if x == y || x.is_nan() && y.is_nan() => 0.0,
                (x, y) => ((x - y).abs() / x.abs().max(y.abs())).min(1.0),
            };
            sampled(expected.len(), SAMPLES).map(error).sum()
        };
        let (order, least) =
            orders.iter().map(|order| (order, distance(order))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (least < 0.8 * distance(&Self::default())).then_some(order)
    }

    /// `observed`, which is in this order, in that of its value.
    pub(super) fn restore(
        &self,
        observed: &Observed,
        evaluator: &Evaluator,
        op: OpRef<'_>,
    ) -> Result<Observed, EvalError> {
        let restore = |tensor: &Tensor| {
            let restored = evaluator.map(&tensor.into(), tensor.dtype(), |x| {
                self.0
                    .iter()
                    .rev()
                    .fold(x, |x, (shape, order)| x.reshape(&permuted(shape, order)).unpermute(order))
            });
            Ok(fetch(evaluator, &restored, op)?.swap_remove(0))
        };
        observed.iter().map(|tensor| tensor.as_ref().map(restore).transpose()).collect()
    }
}

fn moves_data(op: OpRef<'_>, semantics: &ColumnSnapshot<Semantics>) -> bool {
    op.def().and_then(|def| semantics.get(def)).is_some_and(|it| it.of(op).moves_data)
}

fn permuted(shape: &[usize], order: &[usize]) -> Shape {
    order.iter().map(|&dim| shape[dim]).collect()
}
