//! Runs ops and functions on a backend.

mod calls;
mod evaluator;
mod execution;
mod format;
mod frame;

mod memory;
mod op;
mod outputs;
mod profile;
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
pub(crate) use sharing::readers;
pub(crate) use types::{MAX_ELEMENTS, MAX_RANK, is_read_as_booleans};
pub use types::{dtype_of, element_type_of, is_handle, stored_type};
pub use value::Value;
