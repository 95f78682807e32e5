//! Ops that combine or order elements by a region on scalars.

use ttir_ir::{OpError, OpRef, TensorType, Tensors, ValueRef, View};
use ttir_stablehlo::ops::{BroadcastInDim, Iota, Map, Reduce, ReduceWindow, SelectAndScatter, Sort};

use super::attributes::{Sliding, operands, unsigned};
use super::region::Region;
use crate::formulas::joining::{Reducer, extreme, map};
use crate::formulas::slices::{Update, write_rows};
use crate::formulas::sorting::{order_by, order_by_keys};
use crate::formulas::windows::{Choice, choose, reduce_windows};
use crate::formulas::{factors, total_order};
use crate::kernel::Combiner;
use crate::{Definition, Expr, Graph, Picks, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    by_combiner(table, |table| table.define(reduce));
    table.except::<Reduce>(
        |op| Region::trace(*op, 0).is_ok_and(|region| sought_extreme(op, &region).is_some()),
        |table| table.define(reduce).picks(|op| Picks::along(unsigned(op.dimensions()))),
    );
    by_combiner(table, |table| table.define(reduce_window));
    table.define(select_and_scatter);
    table.define(sort).exact();
    table.except::<Sort>(
        |op| op.inputs().len() == 2 && counts_along(op.operand(1), sorted_dim(op)),
        |table| table.define(sort).picks(|op| Picks::along([sorted_dim(op)])),
    );
    table.define(elementwise);
}

/// Adds an op whose hints are those of the combiner in its first region.
pub(super) fn by_combiner<V: View<'static> + 'static>(
    table: &mut SemanticsTable,
    define: fn(&mut SemanticsTable) -> Definition<'_, V>,
) {
    fn joins_by(op: OpRef<'_>, allowed: &[Combiner]) -> bool {
        let combiners = Region::trace(op, 0).ok().and_then(|region| region.combiners());
        combiners.is_some_and(|combiners| combiners.iter().all(|combiner| allowed.contains(combiner)))
    }
    define(table);
    table.except::<V>(|op| joins_by(op.op(), &[Combiner::Sum]), |table| define(table).adds(Terms::Sum));
    table.except::<V>(|op| joins_by(op.op(), &[Combiner::Max, Combiner::Min]), |table| define(table).exact());
    table.except::<V>(
        |op| joins_by(op.op(), &[Combiner::Product]),
        |table| define(table).draws_at(0, factors),
    );
}

type Results<'g> = Result<Vec<Expr<'g>>, OpError>;

/// Each of `values`, in a type that holds the result at its position.
fn widened<'g>(g: &'g Graph, values: Tensors<'_>) -> Vec<Expr<'g>> {
    operands(g, values)
        .into_iter()
        .enumerate()
        .map(|(index, x)| x.promoted_for(g.result_dtype(index)))
        .collect()
}

/// Whether each element of `value` is its own position along `dim`.
fn counts_along(value: ValueRef<'_>, dim: usize) -> bool {
    let is_iota = |value: ValueRef<'_>, dim: usize| {
        let holds_all = |ty: &TensorType| ty.element().is_int() && ty.element().byte_size() >= Some(4);
        value
            .producer::<Iota<'_>>()
            .is_some_and(|it| it.iota_dimension() as usize == dim && holds_all(it.result_type(0)))
    };
    let Some(spread) = value.producer::<BroadcastInDim<'_>>() else { return is_iota(value, dim) };
    let own = spread.broadcast_dimensions().iter().position(|&place| place as usize == dim);
    own.is_some_and(|own| {
        is_iota(spread.operand().into(), own)
            && spread.operand().shape()[own] == spread.result_type(0).shape()[dim]
    })
}

/// For an argmax or an argmin, its dimension and whether it is the former.
fn sought_extreme(op: Reduce<'_>, region: &Region<'_>) -> Option<(usize, bool)> {
    let &[dim] = op.dimensions() else { return None };
    let has_positions = op.inputs().len() == 2 && counts_along(op.operand(1), dim as usize);
    let is_plain = has_positions && op.inputs().at(0).ty().dim(dim) > 0;
    Some((dim as usize, is_plain.then(|| region.keeps_largest())??))
}

fn reduce<'g>(g: &'g Graph, op: Reduce<'_>) -> Results<'g> {
    let region = Region::trace(*op, 0)?;
    let (starts, join) = (widened(g, op.init_values()), region.join(g));
    if let Some((dim, is_largest)) = sought_extreme(op, &region) {
        return Ok(join(&starts, &extreme(g.operand(op.inputs().at(0)), dim, is_largest)));
    }
    let reducer = region.combiners().map_or(Reducer::Any(&join), Reducer::Each);
    Ok(reducer.reduce(&widened(g, op.inputs()), &unsigned(op.dimensions()), &starts))
}

fn reduce_window<'g>(g: &'g Graph, op: ReduceWindow<'_>) -> Results<'g> {
    let (region, inputs) = (Region::trace(*op, 0)?, widened(g, op.inputs()));
    let sliding = Sliding {
        strides: op.window_strides(),
        input_dilations: op.base_dilations(),
        dilations: op.window_dilations(),
        padding: op.padding(),
    };
    let windows = sliding.windows(&inputs[0].shape(), &unsigned(op.window_dimensions()), g.result_shape(0));
    let join = region.join(g);
    let reducer = region.combiners().map_or(Reducer::Any(&join), Reducer::Each);
    Ok(reduce_windows(&inputs, &widened(g, op.init_values()), &windows, &reducer))
}

fn select_and_scatter<'g>(g: &'g Graph, op: SelectAndScatter<'_>) -> Result<Expr<'g>, OpError> {
    let (select, scatter) = (Region::trace(*op, 0)?, Region::trace(*op, 1)?);
    let (x, source) = (g.operand(op.operand()), g.promoted(op.source()));
    let result = g.promoted(op.init_value()).broadcast(&[x.count()]);
    if x.count() > 0 && source.count() > 0 {
        let sliding = Sliding { strides: op.window_strides(), padding: op.padding(), ..Sliding::default() };
        let taps = unsigned(op.window_dimensions().unwrap_or_default());
        let (windows, prefers, join) =
            (sliding.windows(&x.shape(), &taps, &source.shape()), select.join(g), scatter.join(g));
        let places = choose(x, &windows, select.preference().map_or(Choice::By(&prefers), Choice::First));
        let [places, source] = [places, source].map(|x| x.reshape(&[x.count()]));
        write_rows(
            &[result],
            0,
            places,
            &[source],
            &scatter.updates().map_or(Update::Any(&join), Update::Each),
        );
    }
    Ok(result.reshape(&x.shape()))
}

fn sorted_dim(op: Sort<'_>) -> usize {
    op.result_type(0).axis(op.dimension()).unwrap_or(0)
}

fn sort<'g>(g: &'g Graph, op: Sort<'_>) -> Results<'g> {
    let (region, dim) = (Region::trace(*op, 0)?, sorted_dim(op));
    let inputs = map(&operands(g, op.inputs()), Expr::stored);
    let paired = |earlier: &[Expr<'g>], later: &[Expr<'g>]| -> Vec<_> {
        earlier.iter().zip(later).flat_map(|(&a, &b)| [a, b]).collect()
    };
    let order = match region.keys() {
        Some(keys) => {
            let nodes: Vec<_> = keys.iter().map(|key| key.node).collect();
            let values = keys.iter().zip(region.evaluate(g, &paired(&inputs, &inputs), &nodes));
            let keys = values.map(|(key, x)| (if key.is_total { total_order(x) } else { x }, key.descends));
            order_by_keys(&keys.collect::<Vec<_>>(), dim)
        }
        None => order_by(&inputs, dim, &|earlier, later| region.run(g, &paired(earlier, later))),
    };
    Ok(map(&inputs, |x| x.gather(dim, order.stored())))
}

fn elementwise<'g>(g: &'g Graph, op: Map<'_>) -> Results<'g> {
    Ok(Region::trace(*op, 0)?.run(g, &operands(g, op.inputs())))
}
