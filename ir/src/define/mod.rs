//! Declaring ops: attribute kinds, typed views, result inference and the `ops!` macro.

mod error;

mod attr_value;
mod constraint;
mod declaration;
pub mod kinds;
mod macros;
mod rules;
#[doc(hidden)]
pub mod support;
mod view;

pub use attr_value::AttrValue;
pub use constraint::{AttrConstraint, ConstraintInfo};
pub use declaration::{OpDeclaration, Rule};
pub use error::OpError;
pub(crate) use error::counted;
pub use rules::{
    INFER, Inference, IntoResultTypes, ResultType, ResultTypes, Strictness, SymbolVerifier, VERIFY,
    VERIFY_SYMBOLS, Verifier,
};
pub use view::View;
