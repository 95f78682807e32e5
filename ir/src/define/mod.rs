//! Declaring ops: attribute kinds, typed views, result inference and the `ops!` macro.

mod attr_value;
mod constraint;
pub mod kinds;
mod view;

pub use attr_value::AttrValue;
pub use constraint::{AttrConstraint, ConstraintInfo};
pub use view::View;
