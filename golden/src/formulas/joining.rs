//! Reductions and scans by any associative function, of several tensors at once.

use crate::kernel::{Combiner, Shape};
use crate::{Expr, Graph};

/// Joins an element of each of several tensors with another of each, at every position.
pub(crate) type Join<'a, 'g> = &'a dyn Fn(&[Expr<'g>], &[Expr<'g>]) -> Vec<Expr<'g>>;

pub(crate) enum Reducer<'a, 'g> {
    /// Each tensor apart from the others, by a kernel.
    Each(Vec<Combiner>),
    /// It need not commute: the elements stay in their order.
    Any(Join<'a, 'g>),
}

pub(crate) fn combined<'g>(combiner: Combiner, a: Expr<'g>, b: Expr<'g>) -> Expr<'g> {
    match combiner {
        Combiner::Max => a.maximum(b),
        Combiner::Min => a.minimum(b),
        Combiner::Product => a * b,
        _ => a + b,
    }
}

fn is_identity(combiner: Combiner, x: Expr<'_>) -> bool {
    x.constant() == Some(combiner.identity(x.scalar()))
}

pub(crate) fn map<'g>(tensors: &[Expr<'g>], change: impl Fn(Expr<'g>) -> Expr<'g>) -> Vec<Expr<'g>> {
    tensors.iter().copied().map(change).collect()
}

impl<'g> Reducer<'_, 'g> {
    pub(crate) fn join(&self, left: &[Expr<'g>], right: &[Expr<'g>]) -> Vec<Expr<'g>> {
        match self {
            Self::Any(join) => join(left, right),
            Self::Each(combiners) => {
                let join = |((&combiner, &a), &b): ((_, &Expr<'g>), &Expr<'g>)| match a.rank() {
                    0 if is_identity(combiner, a) => b,
                    _ => combined(combiner, a, b),
                };
                combiners.iter().zip(left).zip(right).map(join).collect()
            }
        }
    }

    /// Whether it may matter how often `starts` are joined in. Of any other function, that is the module's risk.
    pub(crate) fn counts(&self, starts: &[Expr<'g>]) -> bool {
        let Self::Each(combiners) = self else { return false };
        let counts = |(&combiner, &start)| {
            matches!(combiner, Combiner::Sum | Combiner::Product) && !is_identity(combiner, start)
        };
        combiners.iter().zip(starts).any(counts)
    }

    /// Joins `starts` and the elements over `dims`, which it drops.
    pub(crate) fn reduce(&self, inputs: &[Expr<'g>], dims: &[usize], starts: &[Expr<'g>]) -> Vec<Expr<'g>> {
        let (reduced, kept): (Shape, Shape) = (0..inputs[0].rank()).partition(|dim| dims.contains(dim));
        let shape: Shape = kept.iter().map(|&dim| inputs[0].dim(dim)).collect();
        if dims.iter().any(|&dim| inputs[0].dim(dim) == 0) {
            return map(starts, |start| start.broadcast(&shape));
        }
        let totals = match self {
            Self::Each(combiners) => {
                inputs.iter().zip(combiners).map(|(x, &by)| x.reduce(dims, by)).collect()
            }
            Self::Any(_) => {
                let order = [&kept[..], &reduced].concat();
                self.in_pairs(map(inputs, |x| x.permute(&order).flatten(kept.len()..order.len())), kept.len())
            }
        };
        self.join(starts, &map(&totals, |total| total.reshape(&shape)))
    }

    /// Joins neighbours along `dim` until one is left.
    fn in_pairs(&self, mut rest: Vec<Expr<'g>>, dim: usize) -> Vec<Expr<'g>> {
        let mut unpaired = Vec::new();
        while let size @ 2.. = rest[0].dim(dim) {
            rest = map(&rest, Expr::stored);
            if size % 2 == 1 {
                unpaired.push(map(&rest, |x| x.slice(dim, size - 1..size)));
            }
            let [even, odd] = [0, 1].map(|first| map(&rest, |x| x.strided_slice(dim, first, size / 2, 2)));
            rest = self.join(&even, &odd);
        }
        unpaired.iter().rev().fold(rest, |total, last| self.join(&total, last))
    }

    /// The running totals along `dim`, from its end if `is_backward`.
    pub(crate) fn scan(&self, inputs: &[Expr<'g>], dim: usize, is_backward: bool) -> Vec<Expr<'g>> {
        let (g, size) = (inputs[0].graph(), inputs[0].dim(dim));
        if let Self::Each(combiners) = self {
            let turned = |x: Expr<'g>| if is_backward { x.reverse(dim) } else { x };
            return inputs.iter().zip(combiners).map(|(&x, &by)| turned(turned(x).scan(dim, by))).collect();
        }
        // Each round doubles the number of elements that a total covers.
        let totals = map(inputs, |x| x.stored().reshape(&x.shape()));
        for reach in (0..usize::BITS).map(|round| 1 << round).take_while(|&reach| reach < size) {
            let joined = g.scoped_all(|| {
                let [left, right] =
                    [0..size - reach, reach..size].map(|it| map(&totals, |x| x.slice(dim, it.clone())));
                self.join(&left, &right)
            });
            let mut start = Shape::from_elem(0, inputs[0].rank());
            start[dim] = if is_backward { 0 } else { reach };
            totals.iter().zip(joined).for_each(|(total, joined)| _ = total.write(&start, joined));
        }
        totals
    }
}

/// Runs `step` on each of `len` slices of `inputs` along `dim`, and on what it carries on from `starts`. It gives
/// a slice for each of the handles `outputs`, and then what it carries, of which the last is returned.
pub(crate) fn scan_in_order<'g>(
    g: &'g Graph,
    [inputs, outputs, starts]: [&[Expr<'g>]; 3],
    (dim, len): (usize, usize),
    is_backward: bool,
    step: Join<'_, 'g>,
) -> Vec<Expr<'g>> {
    let (inputs, steps) = (map(inputs, Expr::stored), (0..len).take_while(|_| !g.has_failed()));
    steps.map(|done| if is_backward { len - 1 - done } else { done }).fold(starts.to_vec(), |carried, at| {
        g.scoped_all(|| {
            let mut slices = step(&map(&inputs, |x| x.at(dim, at)), &carried);
            let next = slices.split_off(outputs.len());
            for (output, slice) in outputs.iter().zip(slices) {
                let mut start = Shape::from_elem(0, output.rank());
                start[dim] = at;
                output.write(&start, slice.unsqueeze(dim));
            }
            next
        })
    })
}

/// The first largest or smallest element along `dim`, and its position. A NaN beats all others.
pub(crate) fn extreme(x: Expr<'_>, dim: usize, is_largest: bool) -> [Expr<'_>; 2] {
    let x = x.stored();
    let position = (if is_largest {
        x
    } else if x.scalar().is_float() {
        -x
    } else {
        !x
    })
    .argmax(&[dim]);
    [x.gather(dim, position), position].map(|found| found.squeeze(dim))
}
