//! Declaring ops: attribute kinds, typed views, result inference and the `ops!` macro.

mod attr_value;
mod constraint;
mod declaration;
mod error;
mod inference;
mod kind_macros;
pub mod kinds;
mod macros;
#[doc(hidden)]
pub mod support;
mod validation;
mod view;

pub use attr_value::AttrValue;
pub use constraint::{AttrConstraint, ConstraintInfo};
pub use declaration::{OpDeclaration, Rule};
pub use error::OpError;
pub(crate) use error::counted;
pub use inference::{INFER, Inference, IntoResultTypes, ResultType, ResultTypes, Strictness};
pub(crate) use validation::VERIFY_SYMBOLS;
pub use validation::{VERIFY, Verifier};
pub use view::View;
