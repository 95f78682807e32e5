//! The typed view of every op of `sdy`, the dialect in which Shardy lays tensors over a mesh of devices.
//!
//! Outside a [`ManualComputation`] every type is that of the whole tensor, so these ops keep their operand's type.

mod annotations;
mod collectives;
mod computations;
pub mod kinds;

families! {
    annotations: AnnotationOps,
    collectives: CollectiveOps,
    computations: ComputationOps,
}
