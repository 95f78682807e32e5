//! Tensor files: safetensors, NumPy's `.npy` and `.npz`, PyTorch's `.pt` and TTNN's `.tensorbin`.
//!
//! A [`TensorSet`] is a file or a folder. It finds a function's arguments and a device's dumped
//! values, and gives [`StoredTensor`]s, whose elements are read only on request. A [`TensorWriter`]
//! streams tensors to an [`AtomicFile`].
//!
//! ```
//! use ttir_golden::files::{Key, Parameter, Signature, TensorSet, TensorWriter, WriteError};
//! use ttir_golden::{DType, Tensor};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("inputs.safetensors");
//! let mut writer = TensorWriter::create(&path)?;
//! writer.add(Key::argument("main", 0), &Tensor::from_slice(&[4], &[1i64, 2, 3, 4])?)?;
//! writer.finish()?;
//!
//! let main = Signature::new("main", vec![Parameter::new(DType::F32, &[2, 2])]);
//! let arguments = TensorSet::open(&path)?.arguments(&main)?.require_all()?;
//! assert_eq!(arguments[0].load()?, [Tensor::from_slice(&[2, 2], &[1.0f32, 2.0, 3.0, 4.0])?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod conform;
mod error;
mod folder;
mod format;
mod key;
mod limits;
mod set;
mod shards;
mod source;
mod stored;
mod write;

pub use arguments::{Arguments, Parameter, Signature};
pub use error::FileError;
pub use key::{Item, Key};
pub use set::TensorSet;
pub use shards::Shards;
pub use stored::StoredTensor;
pub use write::{AtomicFile, TensorWriter, WriteError};

#[cfg(test)]
mod tests;
