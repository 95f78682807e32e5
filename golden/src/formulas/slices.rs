//! Reads and writes of slices that start at computed positions.

use super::indexing::{NOWHERE, lies_below};
use super::joining::{Join, map};
use super::shape::placed;
use crate::kernel::{Combiner, Shape};
use crate::lazy::count;
use crate::{Expr, Scalar};

/// How a tensor of slices lies in a table. Its dimensions are those of a slice, and those of the indices.
#[derive(Debug, Clone, Default)]
pub(crate) struct Slices {
    /// The dimensions of the slices' tensor that run through a slice, in ascending order.
    pub(crate) window: Vec<usize>,
    /// The dimensions of the table along which a slice has one position, and no dimension.
    pub(crate) collapsed: Vec<usize>,
    /// The dimensions of the table, and of the indices, that run together.
    pub(crate) batching: [Vec<usize>; 2],
    /// The dimension of the table in which each component of an index gives the start.
    pub(crate) indexed: Vec<usize>,
    /// The dimension of the indices that holds the components. If they lack it, there is one.
    pub(crate) component_dim: usize,
}

/// What a write does with the element that is there.
pub(crate) enum Update<'a, 'g> {
    /// For each table apart from the others: replaces it, or joins it by a kernel.
    Each(Vec<Option<Combiner>>),
    /// Joins the old elements and the new ones, a write at a time.
    Any(Join<'a, 'g>),
}

/// A table and its slices, arranged so that they differ in one dimension, which one index counts through.
struct Arrangement<'g> {
    dim: usize,
    index: Expr<'g>,
    /// The order of the table's dimensions, of which `merged` become `dim`.
    table_order: Vec<usize>,
    merged: std::ops::Range<usize>,
    slice_order: Vec<usize>,
    slice_shape: Shape,
}

impl Slices {
    /// For each of `rank` dimensions of the table, the dimension of the slices that runs along it.
    fn window_dims(&self, rank: usize) -> Vec<Option<usize>> {
        let mut window = self.window.iter().copied();
        let has_one = |dim| !self.collapsed.contains(&dim) && !self.batching[0].contains(&dim);
        (0..rank).map(|dim| if has_one(dim) { window.next() } else { None }).collect()
    }

    /// The number of starts that keep a slice inside the table along every indexed dimension.
    pub(crate) fn room(&self, table: &[usize], slices: &[usize]) -> usize {
        let window = self.window_dims(table.len());
        let starts = |&dim: &usize| (table[dim] + 1).saturating_sub(window[dim].map_or(1, |at| slices[at]));
        self.indexed.iter().map(starts).min().unwrap_or(1).max(1)
    }

    /// Whether no slice is larger than the table.
    pub(crate) fn fit(&self, table: &[usize], slices: &[usize]) -> bool {
        self.window_dims(table.len())
            .iter()
            .zip(table)
            .all(|(at, &size)| at.is_none_or(|at| slices[at] <= size))
    }

    /// The slices of `table`, which have `shape` together. Each start is clamped so that its slice fits.
    pub(crate) fn gather<'g>(&self, table: Expr<'g>, indices: Expr<'g>, shape: &[usize]) -> Expr<'g> {
        if table.count() == 0 || shape.contains(&0) {
            return table.graph().full(shape, 0, table.scalar());
        }
        let it = self.arrange(&table.shape(), indices, shape, true);
        let rows = table.permute(&it.table_order).flatten(it.merged.clone());
        let others = (0..rows.rank()).filter(|&dim| dim != it.dim);
        let rows = others.fold(rows, |rows, dim| rows.slice(dim, 0..it.slice_shape[dim]));
        let ordered: Shape = it.slice_order.iter().map(|&dim| shape[dim]).collect();
        rows.take(it.dim, it.index).reshape(&ordered).unpermute(&it.slice_order)
    }

    /// Writes `slices` into `tables`. An element that misses its table is dropped.
    pub(crate) fn scatter<'g>(
        &self,
        tables: &[Expr<'g>],
        indices: Expr<'g>,
        slices: &[Expr<'g>],
        update: &Update<'_, 'g>,
    ) -> Vec<Expr<'g>> {
        let shape = tables[0].shape();
        if shape.contains(&0) || slices[0].count() == 0 {
            return tables.to_vec();
        }
        let it = self.arrange(&shape, indices, &slices[0].shape(), false);
        let ordered: Shape = it.table_order.iter().map(|&dim| shape[dim]).collect();
        let flat =
            [&ordered[..it.dim], &[count(&ordered[it.merged.clone()])], &ordered[it.merged.end..]].concat();
        let rows = map(tables, |table| {
            (if it.table_order.is_sorted() { table } else { table.permute(&it.table_order) })
                .reshape_in_place(&flat)
        });
        let values = map(slices, |slices| slices.permute(&it.slice_order).reshape(&it.slice_shape));
        write_rows(&rows, it.dim, it.index, &values, update);
        map(&rows, |rows| rows.reshape(&ordered).unpermute(&it.table_order))
    }

    fn arrange<'g>(
        &self,
        table: &[usize],
        indices: Expr<'g>,
        slices: &[usize],
        clamps: bool,
    ) -> Arrangement<'g> {
        let (g, window) = (indices.graph(), self.window_dims(table.len()));
        let size = |dim: usize| window[dim].map_or(1, |at| slices[at]);
        let moves = |dim: &usize| {
            self.batching[0].contains(dim)
                || self.indexed.contains(dim) && !(clamps && size(*dim) == table[*dim])
        };
        let (moving, still): (Vec<_>, Vec<_>) = (0..table.len()).partition(moves);
        let (before, after) = still.split_at(moving.first().copied().unwrap_or(0));
        let windows = |dims: &[usize]| dims.iter().filter_map(|&dim| window[dim]).collect::<Vec<_>>();
        let batch: Vec<_> = (0..slices.len()).filter(|dim| !self.window.contains(dim)).collect();
        // The index has an element for each slice, and for each position that a slice has along `moving`.
        let spanned = [&batch[..], &windows(&moving)].concat();
        let space: Shape = spanned.iter().map(|&dim| slices[dim]).collect();
        let scalar = if count(table) <= i32::MAX as usize / 4 { Scalar::I32 } else { Scalar::I64 };
        let counting = |at: usize| placed(g.positions(&[space[at]]), &[at], space.len()).cast(scalar);
        let indices =
            if indices.rank() > self.component_dim { indices } else { indices.unsqueeze(indices.rank()) };

        let (mut index, mut is_inside) = (None, None);
        for &dim in &moving {
            let place = match self.indexed.iter().position(|&indexed| indexed == dim) {
                Some(component) => {
                    let (limit, reach) = (table[dim] as i64, size(dim) as i64);
                    let (low, high) = if clamps { (0, limit - reach) } else { (-reach, limit) };
                    let start = within(indices.at(self.component_dim, component), low, high).cast(scalar);
                    let start = placed(start, &(0..batch.len()).collect::<Vec<_>>(), space.len());
                    let offset = window[dim].and_then(|at| spanned.iter().position(|&it| it == at));
                    offset.map_or(start, |at| start + counting(at))
                }
                None => {
                    let pairs = self.batching[0].iter().zip(&self.batching[1]);
                    let own =
                        pairs.fold(0, |found, (&of_table, &own)| if of_table == dim { own } else { found });
                    counting(own - usize::from(own > self.component_dim))
                }
            };
            let fits = lies_below(place, table[dim]);
            is_inside = Some(is_inside.map_or(fits, |others| fits & others));
            index = Some(index.map_or(place, |index: Expr<'g>| index * table[dim] + place));
        }
        let mut index = index.unwrap_or_else(|| g.full(&[], 0, scalar));
        if let Some(is_inside) = is_inside.filter(|_| !clamps) {
            index = is_inside.select(index, NOWHERE);
        }
        let sizes = |dims: &[usize]| dims.iter().map(|&dim| size(dim)).collect::<Vec<_>>();
        Arrangement {
            dim: before.len(),
            index: index.broadcast(&space).reshape(&[count(&space)]),
            table_order: [before, &moving, after].concat(),
            merged: before.len()..before.len() + moving.len(),
            slice_order: [windows(before), spanned, windows(after)].concat(),
            slice_shape: [sizes(before), vec![count(&space)], sizes(after)].concat().into(),
        }
    }
}

/// Clamps integers of any type. An unsigned one is never compared with a negative bound.
fn within(x: Expr<'_>, low: i64, high: i64) -> Expr<'_> {
    if x.scalar().is_signed() { x.clamp(low, high) } else { x.minimum(high) }
}

/// Writes `values` into the handles `tables`, at the positions along `dim` that the vector `index` holds.
pub(crate) fn write_rows<'g>(
    tables: &[Expr<'g>],
    dim: usize,
    index: Expr<'g>,
    values: &[Expr<'g>],
    update: &Update<'_, 'g>,
) {
    let (g, rank) = (index.graph(), tables[0].rank());
    let write = |at: usize, index: Expr<'g>, values, combiner| {
        tables[at].scatter(&vec![0; rank], dim, placed(index, &[dim], rank), values, combiner);
    };
    let join = match update {
        Update::Each(combiners) => {
            return (0..).zip(combiners).for_each(|(at, &by)| write(at, index, values[at], by));
        }
        Update::Any(join) => join,
    };
    let (index, values) = (index.stored(), map(values, Expr::stored));
    let (order, rounds) = in_rounds(index);
    let mut done = 0;
    for round in rounds.into_iter().take_while(|_| !g.has_failed()) {
        g.scoped(|| {
            let writes = order.slice(0, done..done + round);
            let places = index.take(0, writes).stored();
            let joined = g.scoped_all(|| {
                let new = map(&values, |values| values.take(dim, writes));
                let cropped =
                    |old: Expr<'g>| (0..rank).fold(old, |old, dim| old.slice(dim, 0..new[0].dim(dim)));
                join(&map(tables, |table| cropped(table.take(dim, places))), &new)
            });
            joined.into_iter().enumerate().for_each(|(at, values)| write(at, places, values, None));
            []
        });
        done += round;
    }
}

/// An order for the writes of `index`, and the lengths of its rounds. No two writes of a round have one place,
/// and those to one place keep their order.
fn in_rounds(index: Expr<'_>) -> (Expr<'_>, Vec<usize>) {
    let (g, len) = (index.graph(), index.count());
    let (by_place, step) = (index.argsort(0, len, false), g.positions(&[len]));
    let places = index.take(0, by_place).stored();
    let starts_run = places.lt(0) | places.ne(places.take(0, step - 1));
    let round = (step - starts_run.select(step, 0).scan(0, Combiner::Max)).stored();
    let lengths = g.full(&[len], 0, Scalar::I32).scatter(
        &[0],
        0,
        round,
        g.full(&[1], 1, Scalar::I32),
        Some(Combiner::Sum),
    );
    let lengths = lengths.peek().map_or(vec![len], |lengths| {
        lengths.values().map(|length| length.to_i128() as usize).take_while(|&length| length > 0).collect()
    });
    (by_place.take(0, round.argsort(0, len, false)).stored(), lengths)
}

/// One slice of `shape`, from `starts`, which are clamped so that it fits.
pub(crate) fn slice_at<'g>(x: Expr<'g>, starts: &[Expr<'g>], shape: &[usize]) -> Expr<'g> {
    let (slices, index) = one_slice(x, starts, shape);
    slices.gather(x, index, shape)
}

/// The same slice, replaced by `values`.
pub(crate) fn update_at<'g>(x: Expr<'g>, starts: &[Expr<'g>], values: Expr<'g>) -> Expr<'g> {
    let (slices, index) = one_slice(x, starts, &values.shape());
    slices.scatter(&[x], index, &[values], &Update::Each(vec![None]))[0]
}

fn one_slice<'g>(x: Expr<'g>, starts: &[Expr<'g>], shape: &[usize]) -> (Slices, Expr<'g>) {
    // A start that is known to be 0 needs no index.
    let is_fixed =
        |dim: usize| shape[dim] == x.dim(dim) || starts[dim].constant().is_some_and(|it| it.to_i128() <= 0);
    let indexed: Vec<_> = (0..x.rank()).filter(|&dim| !is_fixed(dim)).collect();
    let start = |&dim: &usize| within(starts[dim], 0, (x.dim(dim) - shape[dim]) as i64);
    let index = match &indexed.iter().map(start).collect::<Vec<_>>()[..] {
        [] => x.graph().full(&[0], 0, Scalar::I32),
        starts => x.graph().stack(starts, 0),
    };
    (Slices { window: (0..x.rank()).collect(), indexed, ..Slices::default() }, index)
}
