//! The `builtin` and `func` dialects, which every registry holds.

use crate::{Registry, RegistryError};

pub(crate) fn register(_registry: &Registry) -> Result<(), RegistryError> {
    Ok(())
}
