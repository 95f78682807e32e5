//! Windows that slide over any dimensions of a tensor.

use super::indexing::NOWHERE;
use super::joining::{Join, Reducer, map};
use super::shape::spread;
use crate::kernel::{Combiner, Window};
use crate::{Expr, IntoExpr};

/// The positions from a window's first tap to its last, both included.
pub(crate) fn span(window: &Window) -> i64 {
    window.dilation as i64 * (window.taps as i64 - 1) + 1
}

/// Replaces the dimensions from `first` on by their `windows`, and adds a last dimension for the taps of each.
/// Taps that miss the input read `fill`.
pub(crate) fn patches<'g>(
    x: Expr<'g>,
    first: usize,
    windows: &[Window],
    fill: impl IntoExpr<'g>,
) -> Expr<'g> {
    let slid = || (first..).zip(windows);
    let x = slid().fold(x, |x, (dim, window)| spread(x, dim, window.input_dilation, fill));
    let mut amounts = vec![(0, 0); x.rank()];
    for (dim, window) in slid().filter(|(_, window)| window.output > 0) {
        let end = (window.output as i64 - 1) * window.stride as i64 + span(window);
        amounts[dim] = (window.padding, (end - window.padding - x.dim(dim) as i64).max(0));
    }
    slid().fold(x.pad(&amounts, fill), |x, (dim, window)| match window {
        Window { taps: 1, stride: 1, .. } if window.output == x.dim(dim) => x.unsqueeze(x.rank()),
        _ => x.windows(dim, window.output, window.stride, window.taps, window.dilation),
    })
}

/// The dimensions of [`patches`] that hold one window, if all dimensions slide.
fn taps(windows: &[Window]) -> Vec<usize> {
    (windows.len()..2 * windows.len()).collect()
}

/// Joins `starts` and the taps of each window. The padding holds `starts` too.
pub(crate) fn reduce_windows<'g>(
    inputs: &[Expr<'g>],
    starts: &[Expr<'g>],
    windows: &[Window],
    reducer: &Reducer<'_, 'g>,
) -> Vec<Expr<'g>> {
    if let Some((dim, is_backward)) = running(windows).filter(|_| !reducer.counts(starts)) {
        return reducer.join(starts, &reducer.scan(inputs, dim, is_backward));
    }
    let patches: Vec<_> =
        inputs.iter().zip(starts).map(|(&x, &start)| patches(x, 0, windows, start)).collect();
    reducer.reduce(&patches, &taps(windows), starts)
}

/// If the windows spell running totals: their dimension, and whether they run from its end.
fn running(windows: &[Window]) -> Option<(usize, bool)> {
    let is_dense =
        |it: &Window| (it.stride, it.dilation, it.input_dilation, it.output) == (1, 1, 1, it.input);
    let mut sliding =
        windows.iter().enumerate().filter(|(_, window)| (window.taps, window.padding) != (1, 0));
    let (dim, window) =
        sliding.next().filter(|_| sliding.next().is_none() && windows.iter().all(is_dense))?;
    let is_running = window.taps == window.input && [0, window.taps as i64 - 1].contains(&window.padding);
    is_running.then_some((dim, window.padding == 0))
}

/// Which tap of a window is chosen.
pub(crate) enum Choice<'a, 'g> {
    /// The first that is the `Max` or the `Min` of all.
    First(Combiner),
    /// Gives true to keep the earlier of two.
    By(Join<'a, 'g>),
}

/// For each window, the row-major position in `x` of its chosen tap, or [`NOWHERE`] if it has only padding.
pub(crate) fn choose<'g>(x: Expr<'g>, windows: &[Window], choice: Choice<'_, 'g>) -> Expr<'g> {
    let (g, taps) = (x.graph(), taps(windows));
    let positions = |fill: i64| patches(g.positions(&x.shape()), 0, windows, fill);
    let prefers = match choice {
        Choice::By(prefers) => prefers,
        Choice::First(combiner) => {
            let values = patches(x.stored(), 0, windows, combiner.identity(x.scalar()));
            let (wins, beyond) =
                (values.eq(values.reduce(&taps, combiner)) | values.ne(values), x.count() as i64);
            let first = wins.select(positions(beyond), beyond).min(&taps);
            return first.lt(beyond).select(first, NOWHERE).reshape(&first.shape()[..windows.len()]);
        }
    };
    let join = |left: &[Expr<'g>], right: &[Expr<'g>]| {
        let keeps = right[1].lt(0) | left[1].ge(0) & prefers(&left[..1], &right[..1])[0];
        vec![keeps.select(left[0], right[0]), keeps.select(left[1], right[1])]
    };
    let candidates = [patches(x, 0, windows, false), positions(NOWHERE.into())];
    let none = map(&candidates, |candidate| g.full(&[], NOWHERE, candidate.scalar()));
    Reducer::Any(&join).reduce(&candidates, &taps, &none)[1]
}
