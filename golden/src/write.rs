//! Writes a value that may not be computed yet.

use crate::files::{FileError, Key, TensorWriter};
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

impl Evaluator {
    /// Fetches `value` and appends it to `writer` as [`TensorWriter::add_shards`] does. A large value that the CPU
    /// has yet to compute is never whole in memory: one piece is written while the next is computed.
    pub fn write(&self, value: &Value, key: &Key, writer: &mut TensorWriter) -> Result<(), WriteError> {
        match self.fetch_in_pieces(value) {
            Some(pieces) => {
                writer.add_pieces(key, value.dtype(), value.shape(), pieces.map(|piece| Ok(piece?)))
            }
            None => Ok(writer.add_shards(key, &self.fetch(value)?)?),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::TensorSet;
    use crate::{DType, Tensor};

    #[test]
    fn a_large_value_is_written_in_pieces() {
        // The second result fills no whole words, and its last piece is short.
        let text = r#"func.func @f() -> (tensor<600x1000xi64>, tensor<1051x1001xi32>) {
          %0 = "ttir.arange"() <{start = 0 : si64, end = 600 : si64, step = 1 : si64, arange_dimension = 0 : i64}> : () -> tensor<600x1000xi64>
          %1 = "ttir.arange"() <{start = 5 : si64, end = 1056 : si64, step = 1 : si64, arange_dimension = 0 : i64}> : () -> tensor<1051x1001xi32>
          return %0, %1 : tensor<600x1000xi64>, tensor<1051x1001xi32>
        }"#;
        let tensor = |dtype, shape: [usize; 2], first: usize| {
            Tensor::from_values(
                dtype,
                &shape,
                (0..shape[0] * shape[1]).map(|at| (first + at / shape[1]) as u64),
            )
            .unwrap()
        };
        let module = ttir_ir::text::parse_module(&crate::registry(), text, &Default::default()).unwrap();
        let (evaluator, folder) = (Evaluator::default(), tempfile::tempdir().unwrap());
        let values = evaluator.run(crate::Entry::public(&module)[0].function(), Vec::new()).unwrap();
        for path in ["x.safetensors", "x.npz"].map(|name| folder.path().join(name)) {
            let mut writer = TensorWriter::create(&path).unwrap();
            for (index, value) in values.iter().enumerate() {
                assert!(evaluator.fetch_in_pieces(value).unwrap().count() > 4);
                evaluator.write(value, &Key::result("f", index), &mut writer).unwrap();
            }
            writer.finish().unwrap();
            let set = TensorSet::open(&path).unwrap();
            let [wide, ragged] = ["f/result0", "f/result1"]
                .map(|key| set.get(key).unwrap().unwrap().load().unwrap().remove(0));
            assert!(wide == tensor(DType::I64, [600, 1000], 0));
            assert!(ragged == tensor(DType::I32, [1051, 1001], 5));
        }
    }
}
