//! Ops that move, repeat, join or select elements. One that takes sizes as values has those of its result.

use ttir_ir::{OpError, ensure};
use ttir_stablehlo::ops::*;

use super::attributes::{operand_shape, operands, unsigned};
use crate::formulas::slices::{slice_at, update_at};
use crate::formulas::*;
use crate::{Draw, Expr, Graph, MAX_RANK, Scalar, SemanticsTable};

pub(super) fn define(table: &mut SemanticsTable) {
    table.bind::<Reshape>(RESHAPE);
    table.bind::<Broadcast>(BROADCAST);
    table.bind_with::<BroadcastInDim, _>(BROADCAST_INTO, |op| Ok(unsigned(op.broadcast_dimensions())));
    table.bind_with::<DynamicBroadcastInDim, _>(BROADCAST_INTO, |op| Ok(unsigned(op.broadcast_dimensions())));
    table.bind_with::<DynamicReshape, _>(RESHAPE, |op| {
        let fits = op.operand().ty().element_count() == op.result_type(0).element_count();
        ensure!(fits, "its operand and its result have different numbers of elements");
        Ok(())
    });
    table.bind_with::<Transpose, _>(PERMUTE, |op| Ok(unsigned(op.permutation())));
    table.bind_with::<Reverse, _>(REVERSE, |op| Ok(op.dimensions().to_vec()));
    table.bind_with::<Concatenate, _>(CONCAT, |op| Ok(op.dimension()));
    table.define(pad).moves_data();
    table.define(dynamic_pad).exact();
    table.define(slice).moves_data();
    table.define(real_dynamic_slice).exact().draws("start_indices", |_| Draw::Indices(1));
    (0..MAX_RANK).fold(table.define(dynamic_slice).moves_data(), |definition, dim| {
        definition.draws_at(1 + dim, move |op| {
            starts(operand_shape(op, 0)[dim], op.result_type(0).shape()[dim] as usize)
        })
    });
    (0..MAX_RANK).fold(table.define(dynamic_update_slice).moves_data(), |definition, dim| {
        definition.draws_at(2 + dim, move |op| starts(operand_shape(op, 0)[dim], operand_shape(op, 1)[dim]))
    });
    table.undefined::<SetDimensionSize>("dynamic sizes have no values here");
}

fn starts(size: usize, slice: usize) -> Draw {
    Draw::Indices(size.saturating_sub(slice) + 1)
}

fn pad<'g>(g: &'g Graph, op: Pad<'_>) -> Expr<'g> {
    let fill = g.operand(op.padding_value());
    let gaps = op.interior_padding().iter().enumerate();
    let x = gaps.fold(g.operand(op.operand()), |x, (dim, &gap)| spread(x, dim, gap as usize + 1, fill));
    let amounts = op.edge_padding_low().iter().copied().zip(op.edge_padding_high().iter().copied());
    x.pad(&amounts.collect::<Vec<_>>(), fill)
}

fn dynamic_pad<'g>(g: &'g Graph, op: DynamicPad<'_>) -> Expr<'g> {
    let [x, fill, lows, gaps] =
        [op.operand(), op.padding_value(), op.edge_padding_low(), op.interior_padding()]
            .map(|x| g.operand(x));
    g.result_shape(0)
        .iter()
        .enumerate()
        .fold(x, |x, (dim, &size)| spread_from(x, (dim, size), [lows.at(0, dim), gaps.at(0, dim) + 1], fill))
}

fn slice<'g>(g: &'g Graph, op: Slice<'_>) -> Expr<'g> {
    g.result_shape(0).iter().enumerate().fold(g.operand(op.operand()), |x, (dim, &len)| {
        x.strided_slice(dim, op.start_indices()[dim] as usize, len, op.strides()[dim])
    })
}

fn real_dynamic_slice<'g>(g: &'g Graph, op: RealDynamicSlice<'_>) -> Result<Expr<'g>, OpError> {
    let (x, shape) = (g.operand(op.operand()), g.result_shape(0));
    ensure!(x.rank() == shape.len(), "its operand and its result have different ranks");
    let [starts, steps] = [op.start_indices(), op.strides()].map(|x| g.operand(x).cast(Scalar::I64));
    let places = |dim: usize| starts.at(0, dim) + g.positions(&[shape[dim]]) * steps.at(0, dim);
    Ok((0..x.rank()).fold(x, |x, dim| x.take(dim, places(dim))))
}

fn dynamic_slice<'g>(g: &'g Graph, op: DynamicSlice<'_>) -> Expr<'g> {
    slice_at(g.operand(op.operand()), &operands(g, op.start_indices()), g.result_shape(0))
}

fn dynamic_update_slice<'g>(g: &'g Graph, op: DynamicUpdateSlice<'_>) -> Expr<'g> {
    let (starts, values) = (operands(g, op.start_indices()), g.operand(op.update()));
    update_at(g.target(op.operand()), &starts, values)
}
