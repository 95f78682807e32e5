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

pub mod kinds;
mod mesh;
pub mod ops;
mod passes;
mod quantized;
pub mod shapes;
pub mod upgrade;
pub mod window;

pub use mesh::Mesh;
pub use ops::{prelude, register};
pub use passes::passes;
pub use quantized::Quantized;
use ttir_ir::Registry;

/// A new registry that holds TTIR, the parts of `ttcore` and `tensor` that it needs, `builtin` and `func`.
pub fn registry() -> Registry {
    let registry = Registry::new();
    register(&registry).expect("a new registry has no op to clash with");
    registry
}
