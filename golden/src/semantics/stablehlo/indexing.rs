//! Gathers and scatters. The specification gives an index that is out of range a meaning, so a check holds
//! a device to it.

use ttir_ir::{OpError, OpRef, TensorRef, ensure};
use ttir_stablehlo::kinds::GatherDimensions;
use ttir_stablehlo::ops::{DynamicGather, Gather, Scatter, TorchIndexSelect};

use super::attributes::{operand_shape, operands, unsigned};
use super::region::Region;
use crate::formulas::slices::{Slices, Update};
use crate::kernel::Combiner;
use crate::{Definition, Draw, Expr, Graph, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(gather).exact().draws("start_indices", |op| starts(*op, &gathered(op.dimension_numbers())));
    table
        .define(dynamic_gather)
        .exact()
        .draws("start_indices", |op| starts(*op, &gathered(op.dimension_numbers())));
    table
        .define(index_select)
        .exact()
        .draws("index", |op| selected(op).map_or(Draw::Any, |it| starts(*op, &it)));
    scatters(table);
    table.except::<Scatter>(
        |op| updates_by(op, &[Some(Combiner::Sum)]),
        |table| scatters(table).adds(Terms::Sum),
    );
    table.except::<Scatter>(
        |op| updates_by(op, &[None, Some(Combiner::Max), Some(Combiner::Min)]),
        |table| scatters(table).exact(),
    );
}

fn scatters(table: &mut SemanticsTable) -> Definition<'_, Scatter<'static>> {
    table.define(scatter).draws("scatter_indices", |op| {
        let room = scattered(op).room(&operand_shape(*op, 0), &operand_shape(*op, op.inputs().len() + 1));
        // Of several writes to one place, any may be the last.
        if op.unique_indices() || updates_by(op, &[None]) {
            Draw::Distinct(room)
        } else {
            Draw::Indices(room)
        }
    })
}

fn updates_by(op: Scatter<'_>, allowed: &[Option<Combiner>]) -> bool {
    let updates = Region::trace(*op, 0).ok().and_then(|region| region.updates());
    updates.is_some_and(|updates| updates.iter().all(|update| allowed.contains(update)))
}

fn starts(op: OpRef<'_>, slices: &Slices) -> Draw {
    Draw::Indices(slices.room(&operand_shape(op, 0), &unsigned(op.result_type(0).shape())))
}

fn gathered(dims: GatherDimensions) -> Slices {
    Slices {
        window: unsigned(&dims.offset_dims),
        collapsed: unsigned(&dims.collapsed_slice_dims),
        batching: [unsigned(&dims.operand_batching_dims), unsigned(&dims.start_indices_batching_dims)],
        indexed: unsigned(&dims.start_index_map),
        component_dim: dims.index_vector_dim as usize,
    }
}

fn scattered(op: Scatter<'_>) -> Slices {
    let dims = op.scatter_dimension_numbers();
    Slices {
        window: unsigned(&dims.update_window_dims),
        collapsed: unsigned(&dims.inserted_window_dims),
        batching: [unsigned(&dims.input_batching_dims), unsigned(&dims.scatter_indices_batching_dims)],
        indexed: unsigned(&dims.scatter_dims_to_operand_dims),
        component_dim: dims.index_vector_dim as usize,
    }
}

fn selected(op: TorchIndexSelect<'_>) -> Result<Slices, OpError> {
    let (table, index) = (op.operand().shape(), op.index().shape());
    let counted = |dim: i64, rank: usize| (if dim < 0 { dim + rank as i64 } else { dim }) as usize;
    let (dim, batch) = (counted(op.dim(), table.len()), counted(op.batch_dims(), index.len()));
    ensure!(
        dim < table.len()
            && batch <= dim.min(index.len())
            && table[..batch] == index[..batch]
            && op.result_type(0).shape() == [&table[..dim], &index[batch..], &table[dim + 1..]].concat(),
        "its dimensions do not fit its operands and its result"
    );
    Ok(Slices {
        window: (batch..dim).chain(dim + index.len() - batch..op.result_type(0).rank()).collect(),
        collapsed: vec![dim],
        batching: [(0..batch).collect(), (0..batch).collect()],
        indexed: vec![dim],
        component_dim: index.len(),
    })
}

fn gather<'g>(g: &'g Graph, op: Gather<'_>) -> Expr<'g> {
    gathered(op.dimension_numbers()).gather(
        g.operand(op.operand()),
        g.operand(op.start_indices()),
        g.result_shape(0),
    )
}

/// The result's shape has the sizes of a slice.
fn dynamic_gather<'g>(g: &'g Graph, op: DynamicGather<'_>) -> Result<Expr<'g>, OpError> {
    let (slices, table) = (gathered(op.dimension_numbers()), g.operand(op.operand()));
    ensure!(
        slices.fit(&table.shape(), g.result_shape(0)),
        "its result holds slices that are larger than its operand"
    );
    Ok(slices.gather(table, g.operand(op.start_indices()), g.result_shape(0)))
}

fn index_select<'g>(g: &'g Graph, op: TorchIndexSelect<'_>) -> Result<Expr<'g>, OpError> {
    Ok(selected(op)?.gather(g.operand(op.operand()), g.operand(op.index()), g.result_shape(0)))
}

fn scatter<'g>(g: &'g Graph, op: Scatter<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    let region = Region::trace(*op, 0)?;
    let (indices, slices, join) =
        (g.operand(op.scatter_indices()), operands(g, op.updates()), region.join(g));
    let table = |(index, input): (usize, TensorRef<'_>)| match g.result_dtype(index) {
        dtype if dtype == g.operand_dtype(input) && op.inputs().len() == 1 => g.target(input),
        dtype => g.operand(input).promoted_for(dtype),
    };
    let tables: Vec<_> = op.inputs().iter().enumerate().map(table).collect();
    Ok(scattered(op).scatter(
        &tables,
        indices,
        &slices,
        &region.updates().map_or(Update::Any(&join), Update::Each),
    ))
}
