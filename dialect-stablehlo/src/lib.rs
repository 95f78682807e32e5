//! The StableHLO, CHLO and Shardy dialects: op definitions, text, result inference and verifiers.
//!
//! ```
//! use ttir_ir::text::{ParseOptions, parse_module};
//! use ttir_stablehlo::ops::DotGeneral;
//!
//! let text = "func.func @square(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
//!   %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [0]
//!     : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
//!   return %0 : tensor<2x2xf32>
//! }";
//! let module = parse_module(&ttir_stablehlo::registry(), text, &ParseOptions::default())?;
//! module.verify()?;
//! let dot: DotGeneral<'_> = module.root().walk().find_map(|op| op.cast()).unwrap();
//! assert_eq!(dot.dot_dimension_numbers().lhs_contracting_dimensions[..], [1]);
//! # Ok::<(), ttir_ir::Diagnostic>(())
//! ```
//!
//! [`ops`], [`chlo`] and [`sdy`] have a typed view of each op of their dialect, and [`kinds`] has StableHLO's
//! types and attributes. A comment such as `C3` names a constraint of the op in StableHLO's specification.

pub mod chlo;
mod contraction;
mod elements;
mod groups;
pub mod kinds;
mod namespaces;
mod operands;
pub mod ops;
mod regions;
mod rules;
pub mod sdy;
mod shapes;
mod syntax;
mod window;

use ttir_ir::{Registry, RegistryError};

pub use self::groups::replica_groups;
pub use self::namespaces::{Chlo, Namespaces, Sdy, Stablehlo};
pub use self::window::WindowDim;

/// Adds the three dialects to `registry`, and makes any other `stablehlo.` or `chlo.` op an error.
pub fn register(registry: &Registry) -> Result<(), RegistryError> {
    ops::register(registry)?;
    chlo::register(registry)?;
    sdy::register(registry)?;
    kinds::register(registry)?;
    ttir_quant::register(registry)?;
    sdy::check_attributes(registry);
    ["stablehlo", "chlo"].into_iter().for_each(|dialect| registry.close_dialect(dialect));
    Ok(())
}

/// A new registry that holds `stablehlo`, `chlo`, `sdy`, `builtin` and `func`.
pub fn registry() -> Registry {
    let registry = Registry::new();
    register(&registry).expect("a new registry has no op to clash with");
    registry
}
