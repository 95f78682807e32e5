//! Ops that spread tensors over the devices of a mesh, or exchange them.
//!
//! A module may be given its mesh only when it runs, so sizes that depend on the mesh are checked then.

use std::collections::HashSet;

use ttir_ir::{DenseElements, OpError, OpRef, TensorRef, TensorType, ensure, op_error, ops};

use crate::Mesh;
use crate::kinds::*;
use crate::shapes::{axis, dims_of, forward_axis, like_input, product, with_dim};

ops! {
    /// Builders of ops that involve several devices.
    pub trait CollectiveOps in "ttir";

    /// Cuts a tensor into a shard for each device, or joins the shards again.
    ///
    /// `shard_dims` has an entry for each axis of the mesh: the dimension that is cut along it, or -1 for
    /// copies. With `replicate` every device has the whole tensor. Of copies, the first is read.
    /// `shard_shape` has no effect.
    MeshShard = mesh_shard(input: any) -> (result: any) {
        shard_type: ShardType, shard_direction: ShardDirection, shard_shape: I64Array, shard_dims: I64Array,
    } [PURE] => suggest(resharded), check(shard_dims_fit);

    /// Device `i` of each group along `cluster_axis` keeps part `i` of dimension `dim` of its own tensor.
    /// Without an axis, all devices form one group.
    MeshPartition = mesh_partition(input) { dim: Si32, cluster_axis: Option<Ui32> } [PURE]
        => suggest(partitioned), check(partition_fits);

    /// Every device gets the tensors of its group, joined along `all_gather_dim`.
    ///
    /// A group is the devices that differ only along `cluster_axis`: a column of the mesh for 0, a row for 1.
    AllGather = all_gather(input) { all_gather_dim: Si32, cluster_axis: Ui32 } [PURE | COLLECTIVE]
        => suggest(gathered), check(gather_fits);

    /// Every device gets the elementwise `sum`, `max` or `min` of its group along `cluster_axis`.
    AllReduce = all_reduce(input) { reduce_type: ReduceType, cluster_axis: Ui32 } [PURE | COLLECTIVE]
        => shape(like_input), check(reduces_a_group);

    /// The values of `all_reduce`. On a device it may overlap other work.
    AllReduceAsync = all_reduce_async(input) { reduce_type: ReduceType, cluster_axis: Ui32 }
        [PURE | COLLECTIVE] => shape(like_input), check(reduces_a_group);

    /// An `all_reduce`, of which device `i` of each group keeps part `i` of dimension `scatter_dim`.
    ReduceScatter = reduce_scatter(input) { reduce_type: ReduceType, scatter_dim: Si32, cluster_axis: Ui32 }
        [PURE | COLLECTIVE] => suggest(scattered), check(reduces_a_group), check(scatter_dim_fits);

    /// Sends each source device's tensor to its target. A device that is no target gets zeros.
    CollectivePermute = collective_permute(input) { source_target_pairs: I64Elements } [PURE | COLLECTIVE]
        => infer(permuted);

    /// The devices in each row of `replica_groups` get the tensor of the first one in that row.
    CollectiveBroadcast = collective_broadcast(input) { replica_groups: I64Elements } [PURE | COLLECTIVE]
        => infer(broadcast);

    /// Each device cuts `split_dim` into `split_count` parts. Device `i` in a row of `replica_groups` then
    /// joins part `i` of every device in that row along `concat_dim`, in the row's order.
    AllToAll = all_to_all(input) { split_dim: Si32, concat_dim: Si32, split_count: Si32, replica_groups: I64Elements }
        [PURE | COLLECTIVE] => infer(exchanged);

    /// The `rms_norm` of `input + residual` over the last dimension, of which each device of a group along
    /// `cluster_axis` holds one part. `weight` is that device's part too.
    DistributedRmsNorm = distributed_rms_norm(input, weight: optional, residual: optional) {
        cluster_axis: Ui32, epsilon: F32 = 1e-5,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(rms_normalized);

    /// The `layer_norm` of `input + residual` over the last dimension, of which each device of a group along
    /// `cluster_axis` holds one part. `weight` and `bias` are that device's parts too.
    DistributedLayerNorm = distributed_layer_norm(input, weight: optional, bias: optional, residual: optional) {
        cluster_axis: Ui32, epsilon: F32 = 1e-5,
    } [PURE | OPERAND_SEGMENT_SIZES] => shape(layer_normalized);
}

impl MeshShard<'_> {
    /// For each axis of `mesh`, the dimension that is cut along it, if any. An axis of size 1 cuts none.
    pub fn cut_dims(self, mesh: Mesh) -> Result<[Option<usize>; 2], OpError> {
        let (dims, mut cuts) = (self.shard_dims(), [None; 2]);
        let (ShardType::Devices, Some(input)) = (self.shard_type(), self.input().tensor_type()) else {
            return Ok(cuts);
        };
        ensure!(
            dims.len() == 2 || dims.iter().all(|&dim| dim == -1),
            "needs one of 'shard_dims' for each of 2 mesh axes, but has {dims:?}"
        );
        for ((cut, &dim), devices) in cuts.iter_mut().zip(dims).zip(mesh.shape()) {
            if dim != -1 && devices > 1 {
                *cut = Some(forward_axis(dim, input.rank())?);
            }
        }
        Ok(cuts)
    }
}

impl CollectivePermute<'_> {
    /// Each source device, with its target.
    pub fn pairs(self) -> Result<Vec<[usize; 2]>, OpError> {
        let table = self.source_target_pairs();
        let [count, width] = dims_of(table.ty(), "'source_target_pairs'")?;
        ensure!(width == 2, "needs two devices in each of 'source_target_pairs', but has {width}");
        let column = |first| (0..count as usize).map(move |row| 2 * row + first);
        let sources = distinct_devices(column(0).map(|index| table.i64_at(index)), "as a source")?;
        let targets = distinct_devices(column(1).map(|index| table.i64_at(index)), "as a target")?;
        Ok(sources.into_iter().zip(targets).map(Into::into).collect())
    }
}

impl CollectiveBroadcast<'_> {
    /// The devices of each group.
    pub fn groups(self) -> Result<Vec<Vec<usize>>, OpError> {
        replica_groups(&self.replica_groups())
    }
}

impl AllToAll<'_> {
    /// The devices of each group.
    pub fn groups(self) -> Result<Vec<Vec<usize>>, OpError> {
        replica_groups(&self.replica_groups())
    }
}

fn replica_groups(table: &DenseElements) -> Result<Vec<Vec<usize>>, OpError> {
    let [_, size] = dims_of(table.ty(), "'replica_groups'")?;
    ensure!(!table.is_empty(), "needs at least one device in 'replica_groups'");
    let devices = distinct_devices(table.i64s(), "in 'replica_groups'")?;
    if let Some(device) = devices.iter().find(|&&device| device >= devices.len()) {
        return Err(op_error!("names device {device}, but 'replica_groups' has {} devices", devices.len()));
    }
    Ok(devices.chunks(size as usize).map(Vec::from).collect())
}

fn distinct_devices(numbers: impl Iterator<Item = i64>, place: &str) -> Result<Vec<usize>, OpError> {
    let mut seen = HashSet::new();
    let device = |number: i64| {
        ensure!(seen.insert(number), "names device {number} twice {place}");
        usize::try_from(number).map_err(|_| op_error!("names the negative device {number} {place}"))
    };
    numbers.map(device).collect()
}

/// The axis of the mesh that a `cluster_axis` names.
pub fn mesh_axis(cluster_axis: i64) -> Result<usize, OpError> {
    ensure!((0..2).contains(&cluster_axis), "needs 0 or 1 for 'cluster_axis', but has {cluster_axis}");
    Ok(cluster_axis as usize)
}

fn declared_mesh(op: OpRef<'_>) -> Result<Mesh, OpError> {
    Ok(Mesh::declared_for(op)?.unwrap_or(Mesh::SINGLE))
}

/// The size of a group on the declared mesh, for a builder's result types.
pub(super) fn group_size(op: OpRef<'_>, cluster_axis: Option<i64>) -> Result<i64, OpError> {
    let mesh = declared_mesh(op)?;
    let axis = cluster_axis.map(mesh_axis).transpose()?;
    Ok(axis.map_or(mesh.device_count(), |axis| mesh.shape()[axis]) as i64)
}

/// One of `parts` equal parts of `ty` along `dim`.
pub(super) fn part_of(ty: &TensorType, dim: usize, parts: i64) -> Result<TensorType, OpError> {
    let size = ty.dim(dim);
    ensure!(parts > 0 && size % parts == 0, "cannot cut dimension {dim} of {ty} into {parts} equal parts");
    Ok(with_dim(ty, dim, size / parts))
}

fn joined(ty: &TensorType, dim: usize, parts: i64) -> Result<TensorType, OpError> {
    Ok(with_dim(ty, dim, product([ty.dim(dim), parts])?))
}

fn resharded(op: MeshShard<'_>) -> Result<TensorType, OpError> {
    let mesh = declared_mesh(*op)?;
    let mut ty = op.input().tensor_type().ok_or(OpError::new("needs a result type for a memref"))?.clone();
    for (dim, parts) in op.cut_dims(mesh)?.into_iter().zip(mesh.shape().map(|size| size as i64)) {
        let Some(dim) = dim else { continue };
        ty = match op.shard_direction() {
            ShardDirection::FullToShard => part_of(&ty, dim, parts)?,
            ShardDirection::ShardToFull => joined(&ty, dim, parts)?,
        };
    }
    Ok(ty)
}

fn shard_dims_fit(op: MeshShard<'_>) -> Result<(), OpError> {
    ensure!(op.shard_type() != ShardType::Maximal, "cannot have the shard type 'maximal'");
    op.cut_dims(declared_mesh(*op)?).map(drop)
}

fn partitioned(op: MeshPartition<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    part_of(input, axis(op.dim(), input.rank())?, group_size(*op, op.cluster_axis())?)
}

fn partition_fits(op: MeshPartition<'_>) -> Result<(), OpError> {
    op.cluster_axis().map(mesh_axis).transpose()?;
    is_part(TensorRef::from(op.result(0)).ty(), op.input().ty(), op.dim())
}

fn gathered(op: AllGather<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    joined(input, axis(op.all_gather_dim(), input.rank())?, group_size(*op, Some(op.cluster_axis()))?)
}

fn gather_fits(op: AllGather<'_>) -> Result<(), OpError> {
    mesh_axis(op.cluster_axis())?;
    is_part(op.input().ty(), TensorRef::from(op.result(0)).ty(), op.all_gather_dim())
}

/// Some number of `part`s must make up `whole`.
pub(super) fn is_part(part: &TensorType, whole: &TensorType, dim: i64) -> Result<(), OpError> {
    let dim = axis(dim, part.rank())?;
    let fits = whole.rank() == part.rank()
        && with_dim(whole, dim, part.dim(dim)).shape() == part.shape()
        && whole.dim(dim).checked_rem(part.dim(dim)).unwrap_or(whole.dim(dim)) == 0;
    ensure!(fits, "needs {whole} to consist of parts {part} along dimension {dim}");
    Ok(())
}

fn reduces_a_group(op: OpRef<'_>) -> Result<(), OpError> {
    op.read::<Ui32>("cluster_axis").map(mesh_axis).transpose()?;
    let reduction = op.read::<ReduceType>("reduce_type");
    ensure!(
        matches!(reduction, Some(ReduceType::Sum | ReduceType::Max | ReduceType::Min)),
        "needs sum, max or min for 'reduce_type'"
    );
    Ok(())
}

fn scattered(op: ReduceScatter<'_>) -> Result<TensorType, OpError> {
    let input = op.input().ty();
    part_of(input, axis(op.scatter_dim(), input.rank())?, group_size(*op, Some(op.cluster_axis()))?)
}

fn scatter_dim_fits(op: ReduceScatter<'_>) -> Result<(), OpError> {
    axis(op.scatter_dim(), op.input().ty().rank()).map(drop)
}

fn permuted(op: CollectivePermute<'_>) -> Result<TensorType, OpError> {
    op.pairs().and_then(|_| like_input(*op))
}

fn broadcast(op: CollectiveBroadcast<'_>) -> Result<TensorType, OpError> {
    op.groups().and_then(|_| like_input(*op))
}

fn exchanged(op: AllToAll<'_>) -> Result<TensorType, OpError> {
    let (input, parts, members) = (op.input().ty(), op.split_count(), op.groups()?[0].len() as i64);
    let part = part_of(input, forward_axis(op.split_dim(), input.rank())?, parts)?;
    ensure!(parts == members, "cuts {parts} parts for groups of {members} devices");
    joined(&part, forward_axis(op.concat_dim(), input.rank())?, parts)
}

fn rms_normalized(op: DistributedRmsNorm<'_>) -> Result<TensorType, OpError> {
    normalized(op.input().ty(), op.residual(), [op.weight(), None], op.cluster_axis())
}

fn layer_normalized(op: DistributedLayerNorm<'_>) -> Result<TensorType, OpError> {
    normalized(op.input().ty(), op.residual(), [op.weight(), op.bias()], op.cluster_axis())
}

fn normalized(
    input: &TensorType,
    residual: Option<TensorRef<'_>>,
    affine: [Option<TensorRef<'_>>; 2],
    cluster_axis: i64,
) -> Result<TensorType, OpError> {
    mesh_axis(cluster_axis)?;
    let &width =
        input.shape().last().ok_or_else(|| op_error!("needs a dimension to normalize in {input}"))?;
    if let Some(residual) = residual.map(TensorRef::ty) {
        ensure!(residual.shape() == input.shape(), "cannot add the residual {residual} to {input}");
    }
    for parameter in affine.into_iter().flatten().map(TensorRef::ty) {
        let fits = parameter.shape().last() == Some(&width) && parameter.element_count() == Some(width);
        ensure!(fits, "needs one row of {width} for a weight or bias, but has {parameter}");
    }
    Ok(input.clone())
}

#[cfg(test)]
mod tests {
    use ttir_ir::{ElementType, InsertPoint, Module, OpBuilder};

    use super::*;

    #[test]
    fn a_builder_takes_its_sizes_from_the_declared_mesh() -> Result<(), Box<dyn std::error::Error>> {
        let mut module = Module::new(&crate::registry());
        let root = module.root().id();
        Mesh::new(2, 4).unwrap().declare(&mut module, root);
        let ty = module.context_mut().tensor_type(&TensorType::new([8, 8], ElementType::F32));
        let function = module.create_function(InsertPoint::End(module.body().id()), "f", &[ty], &[])?;
        let body = module.op(function).body().unwrap();
        let (x, end) = (body.argument(0).id(), InsertPoint::End(body.id()));

        let mut b = OpBuilder::new(&mut module, end);
        let results = [
            b.mesh_shard(x, ShardType::Devices, ShardDirection::FullToShard, &[4, 2], &[1, 0])?,
            b.mesh_partition(x, 0)?,
            b.all_gather(x, -1, 1)?,
            b.reduce_scatter(x, ReduceType::Sum, 0, 0)?,
        ];
        let shapes = results.map(|result| module.value(result).tensor_type().unwrap().shape());
        assert_eq!(shapes, [[2, 4], [1, 8], [8, 32], [4, 8]]);
        Ok(())
    }
}
