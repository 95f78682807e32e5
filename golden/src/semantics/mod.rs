//! What each op means: a folder for each dialect binds its ops to [formulas](crate::formulas).

mod callee;
mod leeway;
mod meaning;
mod mesh;
mod outputs;
mod quantized;
mod stablehlo;
mod table;
mod ttir;
mod ttnn;

pub use callee::Callee;
pub(crate) use leeway::{Leeway, Operands};
pub use meaning::{Control, SEMANTICS, Semantics};
pub(crate) use meaning::{ErasedFormula, HostFunction, MESH_ADVICE, Meaning, ScalarFormula};
pub(crate) use mesh::declared_mesh;
pub(crate) use outputs::Output;
pub use outputs::{IntoOutputs, Shards, ViewFunction};
pub(crate) use stablehlo::implied_mesh::implied_mesh;
pub use table::{Definition, SemanticsTable};
use ttir_ir::dialects::Call;
use ttir_ir::{Registry, RegistryError};
pub(crate) use ttnn::{has_activation, mesh::opened_mesh};

/// Gives every op of the TTIR dialect, which `registry` must hold, its meaning.
pub fn register(registry: &Registry) -> Result<(), RegistryError> {
    let mut table = SemanticsTable::new();
    table.control::<Call>(Control::Call);
    ttir::define(&mut table);
    table.register(registry)
}

/// Gives every op of StableHLO, CHLO and Shardy, which `registry` must hold, its meaning. Custom calls need
/// TTIR's ops and theirs too.
pub fn register_stablehlo(registry: &Registry) -> Result<(), RegistryError> {
    let mut table = SemanticsTable::new();
    stablehlo::define(&mut table);
    table.register(registry)
}

/// Gives every op of TTNN, which `registry` must hold, its meaning.
pub fn register_ttnn(registry: &Registry) -> Result<(), RegistryError> {
    let mut table = SemanticsTable::new();
    ttir::define(&mut table);
    table.extension(ttnn::define).register(registry)
}

/// A new registry with TTIR, TTNN, StableHLO, CHLO and Shardy, and their semantics. All but TTIR are
/// [registered on demand](Registry::register_on_demand).
pub fn registry() -> Registry {
    let registry = ttir_dialect::registry();
    register(&registry).expect("a new registry has nothing to clash with");
    registry.register_on_demand(&["stablehlo", "chlo", "sdy"], |registry| {
        ttir_stablehlo::register(registry).and_then(|()| register_stablehlo(registry))
    });
    registry.register_on_demand(&["ttnn"], |registry| {
        ttir_ttnn::register(registry).and_then(|()| register_ttnn(registry))
    });
    registry
}
