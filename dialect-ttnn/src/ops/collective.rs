//! Ops that spread tensors over the devices of a mesh, or exchange them.

use ttir_ir::ops;

use crate::kinds::*;

ops! {
    /// Builders of ops that involve several devices.
    pub trait CollectiveOps in "ttnn" on crate::Ttnn;

    /// Gives each device of the mesh its part or its copy of a tensor of the host.
    DistributeTensor = distribute_tensor(input, mesh_device: any<Device>) {
        mapper_config: MeshMapperConfig, cq_id: Option<Ui32>,
    } [PURE];

    /// Joins the parts that the devices hold into one tensor of the host.
    AggregateTensor = aggregate_tensor(input, mesh_device: any<Device>) { composer_config: MeshComposerConfig }
        [PURE];

    /// Device `i` of each group along `cluster_axis` keeps part `i` of dimension `dim` of its own tensor. Without
    /// an axis, all devices form one group.
    MeshPartition = mesh_partition(input) { dim: Si32, cluster_axis: Option<Ui32> } [PURE];

    /// Every device gets the tensors of its group along `cluster_axis`, joined along `all_gather_dim`.
    AllGather = all_gather(input) {
        all_gather_dim: Si32, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE];

    /// Every device gets the elementwise reduction of the tensors of its group along `cluster_axis`.
    AllReduce = all_reduce(input) {
        reduce_type: ReduceType, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE];

    /// The values of `all_reduce`. On a device it may overlap other work.
    AllReduceAsync = all_reduce_async(input) {
        reduce_type: ReduceType, cluster_axis: Ui32, sub_device_id: Option<Ui32>, num_links: Option<Ui32>,
        topology: Option<Topology>,
    } [PURE | COLLECTIVE];

    /// An `all_reduce`, of which device `i` of each group keeps part `i` of dimension `scatter_dim`.
    ReduceScatter = reduce_scatter(input) {
        reduce_type: ReduceType, scatter_dim: Si32, cluster_axis: Ui32, sub_device_id: Option<Ui32>,
        num_links: Option<Ui32>, topology: Option<Topology>, compute_config: Option<ComputeConfig>,
    } [PURE | COLLECTIVE];

    /// The device at `receiver_coord` gets the input of the one at `sender_coord`. The others keep what
    /// `optional_output_tensor` holds, which is written in place.
    PointToPoint = point_to_point(input, optional_output_tensor: optional_written) {
        sender_coord: I64Array, receiver_coord: I64Array,
    } [WRITES_MEMORY | COLLECTIVE];

    /// A new semaphore on some cores of every device.
    CreateGlobalSemaphore = create_global_semaphore(device: any<Device>) -> (result: any<GlobalSemaphore>) {
        initial_value: Option<Ui32>, core_range_set: AnyCoreRangeSet,
    } [CREATION | NON_CACHEABLE];

    /// Sets a semaphore to `value`.
    ResetGlobalSemaphore = reset_global_semaphore(semaphore: any<GlobalSemaphore>) -> () { value: Ui32 } [];
}
