//! Reference values for TTIR ops: semantics, CPU backends, checking and tensor files.

mod backend;
mod cpu;
mod error;
pub mod files;
mod host;
pub mod kernel;
mod reference;
mod tensor;

pub use backend::{Backend, Buffer};
pub use cpu::Cpu;
pub use error::BackendError;
pub use reference::Reference;
pub use tensor::{DType, Element, Number, Scalar, Storage, Tensor, TensorError};
