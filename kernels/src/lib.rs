//! The few kinds of [`kernel`] that every op is computed with, and the [`Backend`]s that run them: the fast
//! [`Cpu`], and the plain `f64` [`Reference`].
//!
//! ```
//! use ttir_kernels::kernel::{Kernel, Sort};
//! use ttir_kernels::{Backend, Cpu};
//! use ttir_tensor::{DType, Tensor};
//!
//! let scores = Cpu.upload(DType::F32, Tensor::from_slice(&[3], &[0.5f32, -1.0, 2.0])?.storage())?;
//! let best_two = Cpu.run(Kernel::Sort(Sort::new(scores, 3, 2, true)))?;
//! assert_eq!(Tensor::new(DType::I32, &[2], Cpu.download(&best_two)?)?.to_f64_vec(), [2.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod buffer;
mod cpu;
mod error;
mod host;
pub mod kernel;
pub mod profile;
mod reference;

pub use backend::Backend;
pub use buffer::Buffer;
pub use cpu::Cpu;
pub use error::BackendError;
pub use reference::Reference;
