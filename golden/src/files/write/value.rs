//! Writes a value that may not be computed yet.

use super::TensorWriter;
use crate::files::{FileError, Key};
use crate::{BackendError, Evaluator, Value};

/// Why a value could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// It could not be computed.
    #[error(transparent)]
    Backend(#[from] BackendError),
    /// The file did not take it.
    #[error(transparent)]
    File(#[from] FileError),
}

impl TensorWriter {
    /// Fetches `value` and appends it as [`add_shards`](Self::add_shards) does. A large value that the CPU
    /// has yet to compute is never whole in memory: one piece is written while the next is computed.
    pub fn add_value(&mut self, key: &Key, value: &Value, evaluator: &Evaluator) -> Result<(), WriteError> {
        let Some(mut pieces) = evaluator.fetch_in_pieces(value) else {
            return Ok(self.add_shards(key, &evaluator.fetch(value)?)?);
        };
        // After an error the file lacks part of a tensor, so the format is not put back.
        let mut format = self.start(key.to_string(), value.dtype(), value.shape())?;
        let mut next = pieces.next();
        while let Some(piece) = next.transpose()? {
            let written;
            (written, next) = rayon::join(|| format.write(piece.bytes()), || pieces.next());
            written.map_err(|error| self.cannot_write(error))?;
        }
        self.format = Some(format);
        Ok(())
    }
}
