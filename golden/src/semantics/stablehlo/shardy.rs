//! Shardy's ops. Outside a manual computation a value is the whole tensor, so where it lies changes nothing.

use ttir_ir::{OpError, OpRef, op_error};
use ttir_stablehlo::sdy::kinds::{AxisRef, DimSharding, Sharding};
use ttir_stablehlo::sdy::*;

use super::grid::Grid;
use crate::formulas::tiling::Axis;
use crate::{Control, Graph, SemanticsTable, Tiling};

pub(super) fn define(table: &mut SemanticsTable) {
    table.identity::<ShardingConstraint>();
    table.identity::<Reshard>();
    table.identity::<PropagationBarrier>();
    table.identity::<DataFlowEdge>();
    table.identity::<FuncDataFlowEdge>();
    table.identity::<AllGather>();
    table.identity::<AllSlice>();
    table.identity::<AllToAll>();
    table.identity::<CollectivePermute>();
    table.identity::<AllReduce>();
    table.identity::<ReduceScatter>();
    table.identity::<ShardedToUnreduced>();
    table.identity::<ReplicatedToUnreduced>();
    table.define(sharding_group);
    table.control::<NamedComputation>(Control::Once);
    table.on_tiles::<ManualComputation>(boundary);
}

fn sharding_group(_: &Graph, _: ShardingGroup<'_>) {}

/// Only the manual axes cut a tensor. Along those of the computations around it, the devices differ already.
fn boundary(op: OpRef<'_>, around: &[OpRef<'_>], devices: usize) -> Result<[Vec<Tiling>; 2], OpError> {
    let manual = |op: &OpRef<'_>| {
        op.cast::<ManualComputation<'_>>().map(|op| op.manual_axes().names).unwrap_or_default()
    };
    let (own, outer) = (manual(&op), around.iter().flat_map(manual).collect::<Vec<_>>());
    let tilings = |shardings: Vec<Sharding>| -> Result<Vec<_>, _> {
        shardings.iter().map(|sharding| tiling(op, sharding, devices, Some(&own), &outer)).collect()
    };
    let computation = op.cast::<ManualComputation<'_>>().ok_or_else(|| op_error!("it has no shardings"))?;
    Ok([tilings(computation.in_shardings().shardings)?, tilings(computation.out_shardings().shardings)?])
}

/// What `sharding` does along the axes called `only`, or along all.
pub(super) fn tiling(
    op: OpRef<'_>,
    sharding: &Sharding,
    devices: usize,
    only: Option<&[String]>,
    apart: &[String],
) -> Result<Tiling, OpError> {
    let grid = match (&sharding.inline_mesh, &sharding.mesh_name) {
        (Some(mesh), _) => Grid::of_shardy(mesh, devices)?,
        (None, name) => Grid::named(op, name.as_ref().map_or("", |name| &name.0), devices)?,
    };
    let axis =
        |axis: &AxisRef| grid.axis(&axis.name, axis.sub_axis.as_ref().map(|part| [part.pre_size, part.size]));
    let counts = |axis: &&AxisRef| only.is_none_or(|names| names.contains(&axis.name));
    let cutting =
        |dim: &DimSharding| dim.axes.iter().filter(counts).map(axis).collect::<Result<Vec<Axis>, _>>();
    let dims = sharding.dims.iter().map(cutting).collect::<Result<Vec<_>, _>>()?;
    let apart = apart.iter().map(|name| grid.axis(name, None)).collect::<Result<Vec<_>, _>>()?;
    Tiling::new(&grid.devices, &dims, &apart).map_err(OpError::new)
}
