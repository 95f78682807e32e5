//! Tensor files: safetensors, NumPy's `.npy` and `.npz`, PyTorch's `.pt` and TTNN's `.tensorbin`.
//!
//! A [`TensorSet`] is a file, a folder, or several of them. It gives [`StoredTensor`]s, whose elements are read only on
//! request, by name or as the arguments and results of a function's [`Signature`]. A
//! [`TensorWriter`] streams tensors to an [`AtomicFile`].
//!
//! ```
//! use ttir_tensor::Tensor;
//! use ttir_tensor::files::{Key, TensorSet, TensorWriter};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("inputs.safetensors");
//! let x = Tensor::from_slice(&[2, 2], &[1i64, 2, 3, 4])?;
//! let mut writer = TensorWriter::create(&path)?;
//! writer.add(Key::argument("main", 0), &x)?;
//! writer.finish()?;
//!
//! let stored = TensorSet::open(&path)?.get("main/arg0")?.ok_or("no such key")?;
//! assert_eq!(stored.load()?, [x]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod checkpoint;
mod conform;
mod error;
mod folder;
mod format;
mod input_files;
mod key;
mod limits;
mod mapped;
mod matching;
mod names;
mod set;
mod shards;
mod signature;
mod source;
mod stored;
mod write;

pub use error::FileError;
pub use input_files::InputFiles;
pub use key::Key;
pub use mapped::MappedFile;
pub use set::TensorSet;
pub use shards::Shards;
pub use signature::{Parameter, Signature};
pub use stored::StoredTensor;
pub use write::{AtomicFile, TensorWriter};

#[cfg(test)]
mod tests;
