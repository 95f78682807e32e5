//! An arena-allocated SSA IR with an open op registry and MLIR's text format.

mod context;
mod diagnostic;

pub use context::{
    Attr, AttrKind, Bytes, Context, DYNAMIC, DenseElements, Dims, ElementType, FloatKind, Importer, Loc,
    LocKind, Name, NamedAttr, Resource, ResourceValue, Signedness, TensorType, Type, TypeKind,
};
pub use diagnostic::{Diagnostic, Position, Severity};

mod build;
mod define;
pub mod dialects;
mod module;
mod registry;
pub mod text;
mod verify;

pub use build::*;
pub use define::*;
pub use module::*;
pub use registry::*;
