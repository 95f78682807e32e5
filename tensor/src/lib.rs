//! Element types, tensors in host memory, the [`files`] that hold them, and how to [`compare`] them.
//!
//! A [`Tensor`] stores its elements as a [`DType`], in shared [`Storage`]. One element is a [`Number`], of
//! one of the fewer [`Scalar`] types in which arithmetic is done.
//!
//! ```
//! use ttir_tensor::{DType, Number, Tensor};
//!
//! let bytes = Tensor::from_values(DType::U8, &[2], [7, 300])?;
//! assert_eq!(bytes.get(1), Some(Number::U32(44)));
//! # Ok::<(), ttir_tensor::TensorError>(())
//! ```

mod block;
pub mod compare;
mod dtype;
pub mod files;
mod number;
mod pool;
mod storage;
mod tensor;
mod vector;

pub use block::{Block, OutOfMemory};
pub use dtype::{DType, Scalar};
pub use number::Number;
pub use storage::Storage;
pub use tensor::{Element, Tensor, TensorError};
pub use vector::vectorized;
