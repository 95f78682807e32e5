//! Ops that lay a tensor over the mesh, take it off, or send it from one device to another.

use ttir_ir::{OpError, OpRef, bail, ensure};
use ttir_ttnn::kinds::{PlacementType, TypedInt};
use ttir_ttnn::ops::{AggregateTensor, DistributeTensor, PointToPoint};

use crate::formulas::collective::WrongMesh;
use crate::formulas::tiling::{Axis, Tiling};
use crate::semantics::mesh::{on_mesh, wrong_mesh};
use crate::{Expr, Graph, SemanticsTable, Shards};

pub(super) fn define(table: &mut SemanticsTable) {
    table.define(distribute).moves_data();
    table.define(aggregate).moves_data();
    table.define(point_to_point).moves_data();
}

fn distribute<'g>(g: &'g Graph, op: DistributeTensor<'_>) -> Result<Shards<'g>, OpError> {
    let (config, whole) = (op.mapper_config(), g.shards(op.input())[0]);
    let (sizes, devices) = grid(g, *op, config.placements.len(), &config.mesh_shape_override)?;
    if devices.len() < g.mesh().device_count() {
        return Err(wrong_mesh(
            g,
            *op,
            WrongMesh(format!("a grid of {sizes:?} leaves devices without a part")),
        ));
    }
    let mut dims = vec![Vec::new(); whole.rank()];
    for (placement, axis) in config.placements.iter().zip(Axis::all(&sizes)) {
        match (placement.kind, placement.dim) {
            (PlacementType::Replicate, _) => {}
            (PlacementType::Shard, Some(dim)) => dims[dimension(whole, dim)?].push(axis),
            (PlacementType::Shard, None) => bail!("a placement names no dimension to cut"),
        }
    }
    let tiling = Tiling::new(&devices, &dims, &[]).map_err(OpError::new)?;
    on_mesh(g, *op, tiling.cut(&vec![whole; devices.len()]))
}

/// The devices outside the grid are taken for replicas, and are not read.
fn aggregate<'g>(g: &'g Graph, op: AggregateTensor<'_>) -> Result<Shards<'g>, OpError> {
    let (config, shards) = (op.composer_config(), g.shards(op.input()));
    let (sizes, devices) = grid(g, *op, config.dims.len(), &config.mesh_shape_override)?;
    let mut parts: Vec<_> = devices.into_iter().map(|device| shards[device]).collect();
    for (&dim, &size) in config.dims.iter().zip(&sizes).rev().filter(|(_, size)| **size > 1) {
        let dim = dimension(parts[0], dim)?;
        parts = parts.chunks(size).map(|run| g.concat(run, dim)).collect();
    }
    Ok(Shards(parts))
}

/// The sizes of a grid of `rank` axes, and its devices in row-major order. A grid that fits the mesh is its
/// corner, and any other takes the mesh's devices in their order.
fn grid(
    g: &Graph,
    op: OpRef<'_>,
    rank: usize,
    given: &[TypedInt],
) -> Result<(Vec<usize>, Vec<usize>), OpError> {
    let (mesh @ [rows, columns], all) = (g.mesh().shape(), g.mesh().device_count());
    let sizes: Vec<_> = match given {
        [] if rank == 1 => vec![all],
        [] => mesh.into(),
        _ => given.iter().map(|size| usize::try_from(size.0).unwrap_or(0)).collect(),
    };
    let count = sizes.iter().copied().fold(1, usize::saturating_mul);
    if sizes.len() != rank || !(1..=all).contains(&count) {
        return Err(wrong_mesh(
            g,
            op,
            WrongMesh(format!("it cannot use {rank} axes of a grid of {sizes:?}")),
        ));
    }
    let devices = match sizes[..] {
        [height, width] if height <= rows && width <= columns => {
            (0..count).map(|place| place / width * columns + place % width).collect()
        }
        _ => (0..count).collect(),
    };
    Ok((sizes, devices))
}

fn dimension(x: Expr<'_>, TypedInt(dim): TypedInt) -> Result<usize, OpError> {
    let rank = x.rank() as i64;
    ensure!((-rank..rank).contains(&dim), "a tensor of rank {rank} has no dimension {dim}");
    Ok(x.axis(dim))
}

/// The result is the output tensor, where there is one, and the other devices keep what they have in it.
fn point_to_point<'g>(
    g: &'g Graph,
    op: PointToPoint<'_>,
) -> Result<(Shards<'g>, Option<Shards<'g>>), OpError> {
    let [rows, columns] = g.mesh().shape().map(|size| size as i64);
    let device = |place: &[i64]| match *place {
        [row, column] if (0..rows).contains(&row) && (0..columns).contains(&column) => {
            Ok((row * columns + column) as usize)
        }
        _ => Err(wrong_mesh(g, *op, WrongMesh(format!("there is no device at {place:?}")))),
    };
    let (sent, output) = (g.shards(op.input()), op.optional_output_tensor());
    let mut received = output.map_or_else(|| sent.clone(), |output| g.shards(output));
    received[device(op.receiver_coord())?] = sent[device(op.sender_coord())?];
    Ok((Shards(received.clone()), output.map(|_| Shards(received))))
}
