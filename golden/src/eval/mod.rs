//! Runs ops and functions on a backend.

mod calls;
mod evaluator;
mod execution;
mod format;
mod frame;

mod memory;
mod op;
mod outputs;
mod scope;
mod sharing;
mod tiles;
mod types;
mod value;

pub use calls::MAX_CALL_DEPTH;
pub(crate) use evaluator::MAX_DEVICES;
pub use evaluator::{Evaluator, Rounding};
pub use execution::{Carried, Execution, Step};
pub use format::Format;
pub use outputs::Outputs;
pub(crate) use types::{MAX_ELEMENTS, MAX_RANK};
pub use types::{dtype_of, element_type_of, stored_type};
pub use value::Value;
