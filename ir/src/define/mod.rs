//! Declaring ops, types and attributes: their macros, attribute kinds, typed views and result inference.

mod attr_declaration;
mod attr_macros;
mod attr_value;
mod constraint;
mod declaration;
mod definition;
mod error;
mod inference;
mod kind_macros;
pub mod kinds;
mod macros;
mod parameter;
mod spelling;
pub(crate) mod structs;
#[doc(hidden)]
pub mod support;
mod validation;
mod view;

pub use attr_declaration::{AttrDeclaration, Declared};
pub use attr_value::AttrValue;
pub use constraint::{AttrConstraint, ConstraintInfo};
pub use declaration::{OpDeclaration, Rule};
pub use error::OpError;
pub(crate) use error::counted;
pub use inference::{ElementsAgree, INFER, Inference, IntoResultTypes, ResultType, ResultTypes, Strictness};
pub use parameter::{AffineMapText, Parameter, SymbolRef};
pub use spelling::Spelling;
pub(crate) use structs::Parameters;
pub use structs::{Definition, Instance};
pub(crate) use validation::VERIFY_SYMBOLS;
pub use validation::{VERIFY, Verifier};
pub use view::View;
