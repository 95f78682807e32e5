//! The typed view of every op of `sdy`, the dialect in which Shardy lays tensors over a mesh of devices.
//!
//! Outside a [`ManualComputation`] every type is that of the whole tensor, so these ops keep their operand's type.

mod annotations;
mod collectives;
mod computations;
pub mod kinds;
mod mesh;
mod sharding;

pub(crate) use self::mesh::{MAX_DEVICES, ensure_disjoint, named_mesh};
pub(crate) use self::sharding::check_attributes;

ttir_ir::families! {
    pub mod builders;
    annotations: AnnotationOps,
    collectives: CollectiveOps,
    computations: ComputationOps,
}
