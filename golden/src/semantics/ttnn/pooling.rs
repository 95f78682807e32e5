//! Pools. Their images may be flattened.

use ttir_ir::OpError;
use ttir_ttnn::ops::{AvgPool2d, MaxPool2d, MaxPool2dWithIndices, pool_geometry};

use crate::semantics::ttir::pooling::{averaged, largest, largest_with_positions};
use crate::{Expr, Graph, Picks, SemanticsTable, Terms};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(avg_pool2d).adds(Terms::Mean);
    table.define(max_pool2d).exact();
    table.define(max_pool2d_with_indices).picks(|_| Picks::along([]));
}

fn avg_pool2d<'g>(g: &'g Graph, op: AvgPool2d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(averaged(g.promoted(op.input()), &pool_geometry(*op)?, op.count_include_pad()))
}

fn max_pool2d<'g>(g: &'g Graph, op: MaxPool2d<'_>) -> Result<Expr<'g>, OpError> {
    Ok(largest(g.operand(op.input()), &pool_geometry(*op)?))
}

fn max_pool2d_with_indices<'g>(g: &'g Graph, op: MaxPool2dWithIndices<'_>) -> Result<Vec<Expr<'g>>, OpError> {
    Ok(largest_with_positions(g.operand(op.input()), &pool_geometry(*op)?))
}
