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
pub use evaluator::{Evaluator, MAX_DEVICES, Rounding};
pub use execution::{Carried, Execution, MAX_ITERATIONS, Step};
pub use format::Format;
pub use outputs::Outputs;
pub use types::{MAX_ELEMENTS, MAX_RANK, dtype_of, element_type_of, stored_type};
pub use value::Value;
