//! Writing tensor files.

mod atomic;
mod npz;
mod safetensors;
mod system;

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

pub use atomic::AtomicFile;

use super::error::{EARLIER_FAILURE, cannot_write};
use super::{FileError, Key, limits};
use crate::storage::touch_pages;
use crate::tensor::byte_size;
use crate::{DType, Tensor};
use npz::NpzWriter;
use safetensors::SafetensorsWriter;

/// Writes tensors to a file as they are produced, and keeps none in memory.
///
/// The file appears when [`finish`](Self::finish) succeeds, and not at all if the writer is dropped.
/// The same tensors in the same order give the same bytes.
pub struct TensorWriter {
    path: PathBuf,
    keys: HashSet<String>,
    /// `None` once a write has failed, since the file can then never be whole.
    format: Option<Format>,
}

enum Format {
    Safetensors(Box<SafetensorsWriter>),
    Npz(Box<NpzWriter>),
}

impl Format {
    /// Appends elements of the tensor that was started last.
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let written = match self {
            Self::Safetensors(writer) => writer.write(bytes),
            Self::Npz(writer) => writer.write(bytes),
        };
        // If the bytes lay in a file that has shrunk, the system blames the write. A read blames that file.
        written.inspect_err(|_| touch_pages(bytes))
    }
}

impl TensorWriter {
    /// Starts an `.npz` file if the extension says so, in any letter case, and otherwise a safetensors file.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let file = AtomicFile::create(path)?;
        let format = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npz")) {
            true => Format::Npz(Box::new(NpzWriter::new(file))),
            false => Format::Safetensors(Box::new(SafetensorsWriter::new(file))),
        };
        Ok(Self { path: path.to_owned(), keys: HashSet::new(), format: Some(format) })
    }

    /// Says about how many tensors the file will hold, which saves moving them to fit the header in.
    pub fn expecting(mut self, tensors: usize) -> Self {
        if let Some(Format::Safetensors(writer)) = &mut self.format {
            writer.expect(tensors);
        }
        self
    }

    /// Appends a tensor under a key that is new to the file: a [`Key`], or any text.
    pub fn add(&mut self, key: impl Display, tensor: &Tensor) -> Result<(), FileError> {
        let mut format = self.start(key.to_string(), tensor.dtype(), tensor.shape())?;
        format.write(tensor.bytes()).map_err(|error| self.cannot_write(error))?;
        self.format = Some(format);
        Ok(())
    }

    /// Appends a tensor that is never whole in memory: each of `pieces` is written while the next is made.
    /// Together they must hold its elements in row-major order. After an error, the file cannot be finished.
    pub fn add_pieces<E: From<FileError> + Send>(
        &mut self,
        key: impl Display,
        dtype: DType,
        shape: &[usize],
        mut pieces: impl Iterator<Item = Result<Tensor, E>> + Send,
    ) -> Result<(), E> {
        let mut format = self.start(key.to_string(), dtype, shape)?;
        let (mut next, mut len) = (pieces.next(), 0);
        while let Some(piece) = next.transpose()? {
            let written;
            (written, next) = rayon::join(|| format.write(piece.bytes()), || pieces.next());
            written.map_err(|error| self.cannot_write(error))?;
            len += piece.bytes().len();
        }
        if byte_size(dtype, shape) != Some(len) {
            return Err(self
                .cannot_write(format_args!("the pieces of `{key}` do not fill its shape"))
                .into());
        }
        self.format = Some(format);
        Ok(())
    }

    /// Takes the format, ready for the elements of a new tensor.
    fn start(&mut self, key: String, dtype: DType, shape: &[usize]) -> Result<Format, FileError> {
        if shape.len() > limits::RANK {
            return Err(FileError::new(
                &self.path,
                format!("the rank of `{key}` is over the limit of {}", limits::RANK),
            ));
        }
        if key == "__metadata__" || !self.keys.insert(key.clone()) {
            return Err(FileError::new(&self.path, format!("the key `{key}` is already taken")));
        }
        let len = byte_size(dtype, shape)
            .ok_or_else(|| self.cannot_write(format_args!("the size of `{key}` overflows")))?;
        let mut format = self.take_format()?;
        let started = match &mut format {
            Format::Safetensors(writer) => writer.start(key, dtype, shape, len),
            Format::Npz(writer) => writer.start(&key, dtype, shape, len),
        };
        started.map(|()| format).map_err(|error| self.cannot_write(error))
    }

    fn cannot_write(&self, cause: impl Display) -> FileError {
        cannot_write(&self.path, cause)
    }

    /// Appends one tensor for each device: under `key` if they are all equal, else under `key@DEVICE`.
    pub fn add_shards(&mut self, key: &Key, shards: &[Tensor]) -> Result<(), FileError> {
        match shards {
            [first, rest @ ..] if rest.iter().all(|shard| shard == first) => self.add(key, first),
            _ => shards
                .iter()
                .enumerate()
                .try_for_each(|(device, shard)| self.add(key.on_device(device), shard)),
        }
    }

    /// Completes the file and puts it in place.
    pub fn finish(mut self) -> Result<(), FileError> {
        let file = match self.take_format()? {
            Format::Safetensors(writer) => writer.finish(),
            Format::Npz(writer) => writer.finish(),
        };
        file.map_err(|error| self.cannot_write(error))?.commit()
    }

    fn take_format(&mut self) -> Result<Format, FileError> {
        self.format.take().ok_or_else(|| self.cannot_write(EARLIER_FAILURE))
    }
}

impl fmt::Debug for TensorWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TensorWriter({} tensors for {})", self.keys.len(), self.path.display())
    }
}
