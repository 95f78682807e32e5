//! Reference values for TTIR ops: semantics, CPU backends, checking and tensor files.

mod backend;
pub mod check;
pub mod compare;
mod cpu;
mod entry;
mod error;
mod eval;
pub mod files;
mod fold;
mod generate;
mod graph;
mod host;
pub mod kernel;
mod lazy;
mod reference;
mod semantics;
pub mod tc;
mod tensor;

pub use backend::{Backend, Buffer};
pub use cpu::Cpu;
pub use entry::{Entry, InputError, Inputs, ValueNames};
pub use error::{BackendError, EvalError};
pub use eval::{
    Evaluator, Execution, MAX_CALL_DEPTH, MAX_DEVICES, MAX_ELEMENTS, MAX_RANK, Outputs, Value, stored_type,
};
pub use fold::MAX_FOLDED_ELEMENTS;
pub use generate::{Draw, generate_argument, generate_arguments};
pub use graph::{Expr, Graph, IntoExpr};
pub use reference::Reference;
pub use semantics::{
    Definition, Formula, IntoOutputs, Picks, SEMANTICS, Semantics, SemanticsTable, Shards, Terms, register,
    registry,
};
pub use tensor::{DType, Element, Number, Scalar, Storage, Tensor, TensorError};
