//! The TTIR dialect: op definitions, result inference, verifiers and passes.
//!
//! ```
//! use ttir_dialect::prelude::*;
//! use ttir_ir::{ElementType, InsertPoint, Module, OpBuilder, TensorType};
//!
//! let mut module = Module::new(&ttir_dialect::registry());
//! let [column, row, matrix] = [[2, 1], [1, 3], [2, 3]]
//!     .map(|shape| module.context_mut().tensor_type(&TensorType::new(shape, ElementType::F32)));
//! let end = InsertPoint::End(module.body().id());
//! let function = module.create_function(end, "outer_sum", &[column, row], &[matrix])?;
//! let body = module.op(function).body().unwrap();
//! let (x, y, end) = (body.argument(0).id(), body.argument(1).id(), InsertPoint::End(body.id()));
//!
//! let mut b = OpBuilder::new(&mut module, end);
//! let sum = b.add(x, y)?;
//! b.return_(&[sum])?;
//! module.verify()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`ops`] has a typed view of each op, [`passes()`] the passes, and [`upgrade`] reads older dumps.

pub mod kinds;
mod mesh;
pub mod ops;
mod passes;
pub mod shapes;
mod ttcore;
pub mod upgrade;
pub mod window;

pub use mesh::Mesh;
pub use passes::passes;
use ttir_ir::{Registry, RegistryError};
pub use ttir_quant::Quantized;

/// The traits that give every builder a method per op.
pub mod prelude {
    pub use ttir_ir::dialects::{BuiltinOps, FuncOps};
    pub use ttir_ir::{Build, Options};

    pub use crate::ops::builders::*;
}

/// Adds the ops of [`ops`] and the types and attributes of [`kinds`] to `registry`,
/// and makes any other `ttir.` op an error.
pub fn register(registry: &Registry) -> Result<(), RegistryError> {
    ops::register(registry)?;
    ttcore::register(registry)?;
    ttir_quant::register(registry)?;
    // Older dumps spell some of these differently, and `upgrade` must get to see them.
    ["ttir", "ttcore"].into_iter().for_each(|dialect| registry.keep_misfits_as_text(dialect));
    registry.close_dialect("ttir");
    registry.alias_attributes("#ttcore.metal_layout<", "layout");
    registry.alias_attributes("#ttnn.ttnn_layout<", "ttnn_layout");
    passes::canonicalize::patterns().register_canonical(registry, "ttir")
}

/// A new registry that holds TTIR, the parts of `ttcore` and `tensor` that it needs, `builtin` and `func`.
pub fn registry() -> Registry {
    let registry = Registry::new();
    register(&registry).expect("a new registry has no op to clash with");
    registry
}
