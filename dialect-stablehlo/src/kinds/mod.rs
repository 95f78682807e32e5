//! StableHLO's types and attributes.

mod attributes;
mod convolution;
mod lists;
mod types;

use ttir_ir::{Registry, RegistryError};

pub use self::attributes::*;
pub use self::convolution::ConvDimensions;
pub use self::lists::*;
pub use self::types::*;

/// Declares those that no op names.
pub(crate) fn register(registry: &Registry) -> Result<(), RegistryError> {
    registry.declare::<Bounds>()?;
    registry.declare::<MeshAxesGroups>()?;
    registry.declare::<InlineMesh>()?;
    registry.declare::<AxisRef>()
}
