//! The types and the kinds of attribute that TTNN's ops have, with those of `ttcore` and `ttir_ir` that they use.

mod activation;
mod configs;
mod kernels;
mod layouts;
mod mesh;
mod numbers;
mod programs;
mod tuning;

pub use ttir_dialect::kinds::{
    Arch, AttentionMaskType, DataType, F32OrI32, Grid, MoeActivationFunction, Number, ReduceType,
    Si32OrArray, TensorMesh, Tile, Topology,
};
pub use ttir_ir::kinds::*;
use ttir_ir::{Registry, RegistryError, types};

pub use self::activation::*;
pub use self::configs::*;
pub use self::kernels::*;
pub use self::layouts::*;
pub use self::mesh::*;
pub use self::numbers::*;
pub use self::programs::*;
pub use self::tuning::*;

types! {
    /// `!ttnn.device`: the mesh of chips that the program runs on.
    pub struct Device in "!ttnn.device" {};
    /// `!ttnn.global_semaphore`: a counter through which kernels on several chips wait for one another.
    pub struct GlobalSemaphore in "!ttnn.global_semaphore" {};
}

/// Declares those that no op names.
pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    registry.declare::<TtnnLayout>()?;
    registry.declare::<NdLayout>()?;
    registry.declare::<TraceId>()?;
    declare_matmul_programs(registry)?;
    declare_kernels(registry)
}
