//! A tensor file gives its tensors or an error.

use ttir_tensor::files::TensorSet;

/// A broadcast view may rightly be far larger than its file.
const MOST_ELEMENTS: usize = 1 << 16;

/// Opens a file of any format, and loads its tensors.
pub fn load(bytes: &[u8]) {
    let Ok(set) = TensorSet::from_bytes("input", bytes.to_vec()) else { return };
    for shards in set.names().take(64).filter_map(|name| set.get(name).ok().flatten()) {
        for (_, stored) in shards.iter().take(64) {
            let count = stored.shape().iter().fold(1usize, |count, &size| count.saturating_mul(size));
            if count <= MOST_ELEMENTS
                && let Ok(tensor) = stored.load()
            {
                assert_eq!((tensor.dtype(), tensor.shape()), (stored.dtype(), stored.shape()));
                assert_eq!(tensor.bytes().len(), count * tensor.dtype().size());
            }
        }
    }
}
