//! The TTNN dialect, which is what Tenstorrent's runtime executes: op definitions, layouts, configs, result
//! inference and verifiers.
//!
//! [`ops`] has a typed view of each op, and [`kinds`] has the types and attributes. Three questions have short answers:
//!
//! | Question | Answer |
//! |---|---|
//! | How is this value stored? | [`Storage::of`] |
//! | How precisely does this op compute? | [`ComputeConfig::of`](kinds::ComputeConfig::of) |
//! | For which chip was this compiled? | [`Arch::declared_for`](kinds::Arch::declared_for) |

pub mod kinds;
mod namespace;
pub mod ops;
mod storage;
mod tiles;
mod window;

use ttir_ir::{Registry, RegistryError};

pub use self::namespace::{Namespace, Ttnn};
pub use self::storage::Storage;

/// Adds the dialect to `registry`, and makes any other `ttnn.` op an error. It must [hold TTIR](ttir_dialect::register),
/// whose rules most ops share.
pub fn register(registry: &Registry) -> Result<(), RegistryError> {
    ops::register(registry)?;
    kinds::register(registry)?;
    // The attributes gain and lose fields from one version of the compiler to the next.
    registry.keep_misfits_as_text("ttnn");
    registry.close_dialect("ttnn");
    Ok(())
}

/// A new registry that holds `ttnn` and all of [`ttir_dialect::registry`].
pub fn registry() -> Registry {
    let registry = ttir_dialect::registry();
    register(&registry).expect("a new registry has no op to clash with");
    registry
}
