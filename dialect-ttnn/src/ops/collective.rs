//! Ops that spread tensors over the devices of a mesh, or exchange them.

use ttir_dialect::shapes::{axis, has_shape};
use ttir_ir::{OpError, OpRef, TensorType, ensure, op_error, ops};

use crate::kinds::*;

ops! {
    /// Builders of ops that involve several devices.
    pub trait CollectiveOps in "ttnn" on crate::Ttnn;

    /// Gives each device of the mesh its part or its copy of a tensor of the host.
    DistributeTensor = distribute_tensor(input, mesh_device: any<Device>) {
        mapper_config: MeshMapperConfig, cq_id: Option<Ui32>,
    } [PURE] => check(cuts_its_dimensions);

    /// Joins the parts that the devices hold into one tensor of the host.
    AggregateTensor = aggregate_tensor(input, mesh_device: any<Device>) { composer_config: MeshComposerConfig }
        [PURE] => check(joins_its_dimensions);

    /// Device `i` of each group along `cluster_axis` keeps part `i` of dimension `dim` of its own tensor. Without
    /// an axis, all devices form one group.
    MeshPartition = mesh_partition(input) { dim: Si32, cluster_axis: Option<Ui32> } [PURE]
        => like("ttir.mesh_partition");

    /// Every device gets the tensors of its group along `cluster_axis`, joined along `all_gather_dim`.
    AllGather = all_gather(input) {
        all_gather_dim: Si32, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE] => like("ttir.all_gather");

    /// Every device gets the elementwise reduction of the tensors of its group along `cluster_axis`.
    AllReduce = all_reduce(input) {
        reduce_type: ReduceType, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE] => like("ttir.all_reduce");

    /// The values of `all_reduce`. On a device it may overlap other work.
    AllReduceAsync = all_reduce_async(input) {
        reduce_type: ReduceType, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE] => like("ttir.all_reduce_async");

    /// An `all_reduce`, of which device `i` of each group keeps part `i` of dimension `scatter_dim`.
    ReduceScatter = reduce_scatter(input) {
        reduce_type: ReduceType, scatter_dim: Si32, cluster_axis: Ui32, sub_device_id: Option<Ui32>,
        num_links: Option<Ui32>, topology: Option<Topology>, compute_config: Option<ComputeConfig>,
    } [PURE | COLLECTIVE] => like("ttir.reduce_scatter");

    /// The device at `receiver_coord` gets the input of the one at `sender_coord`. The others keep what
    /// `optional_output_tensor` holds, which is written in place.
    PointToPoint = point_to_point(input, optional_output_tensor: optional_written) {
        sender_coord: I64Array, receiver_coord: I64Array,
    } [WRITES_MEMORY | COLLECTIVE] => shape(sent);

    /// A new semaphore on some cores of every device.
    CreateGlobalSemaphore = create_global_semaphore(device: any<Device>) -> (result: any<GlobalSemaphore>) {
        initial_value: Option<Ui32>, core_range_set: AnyCoreRangeSet,
    } [CREATION | NON_CACHEABLE] => infer(a_semaphore);

    /// Sets a semaphore to `value`.
    ResetGlobalSemaphore = reset_global_semaphore(semaphore: any<GlobalSemaphore>) -> () { value: Ui32 } [];
}

/// Each axis of the mesh cuts the dimension that `dims` gives for it, if any. How many devices an axis has may only
/// be known when the module runs, so the sizes of those dimensions are checked then.
fn is_cut_along(
    [whole, part]: [&TensorType; 2],
    dims: impl ExactSizeIterator<Item = Option<i64>>,
    mesh: &[TypedInt],
) -> Result<(), OpError> {
    ensure!(
        mesh.is_empty() || mesh.len() == dims.len(),
        "names {} axes of a mesh that has {}",
        dims.len(),
        mesh.len()
    );
    ensure!(mesh.iter().all(|size| size.0 > 0), "needs a device along each axis of its mesh");
    ensure!(whole.rank() == part.rank(), "needs one rank for {whole} and its part {part}");
    let mut is_cut = vec![false; whole.rank()];
    for (index, dim) in dims.enumerate() {
        if let Some(dim) = dim.filter(|_| mesh.get(index) != Some(&TypedInt(1))) {
            is_cut[axis(dim, whole.rank())?] = true;
        }
    }
    let fits = |dim: usize| whole.dim(dim) == part.dim(dim) || is_cut[dim] && whole.dim(dim) > part.dim(dim);
    ensure!(
        (0..whole.rank()).all(fits),
        "cannot cut {:?} into parts of {:?} as its config says",
        whole.shape(),
        part.shape()
    );
    Ok(())
}

fn cuts_its_dimensions(op: DistributeTensor<'_>) -> Result<(), OpError> {
    let config = op.mapper_config();
    let cut_dim = |placement: &Placement| match placement.kind {
        PlacementType::Replicate => Ok(None),
        PlacementType::Shard => {
            placement.dim.map(|dim| Some(dim.0)).ok_or_else(|| op_error!("needs a dimension to shard"))
        }
    };
    let dims = config.placements.iter().map(cut_dim).collect::<Result<Vec<_>, _>>()?;
    is_cut_along([op.input().ty(), op.result_type(0)], dims.into_iter(), &config.mesh_shape_override)
}

fn joins_its_dimensions(op: AggregateTensor<'_>) -> Result<(), OpError> {
    let config = op.composer_config();
    let dims = config.dims.iter().map(|dim| Some(dim.0));
    is_cut_along([op.result_type(0), op.input().ty()], dims, &config.mesh_shape_override)
}

fn sent(op: PointToPoint<'_>) -> Result<TensorType, OpError> {
    for (device, role) in [(op.sender_coord(), "sender_coord"), (op.receiver_coord(), "receiver_coord")] {
        ensure!(
            device.len() == 2 && device.iter().all(|&index| index >= 0),
            "needs a row and a column for '{role}', but has {device:?}"
        );
    }
    if let Some(output) = op.optional_output_tensor() {
        has_shape(output, op.input().shape(), "its output")?;
    }
    Ok(op.input().ty().clone())
}

pub(super) fn a_semaphore(_: OpRef<'_>) -> Result<GlobalSemaphore, OpError> {
    Ok(GlobalSemaphore {})
}
