//! Reading safetensors files.

use safetensors::{Dtype, SafeTensorError, SafeTensors, tensor::TensorInfo};

use super::Contents;
use crate::DType;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::limits::HEADER_BYTES;
use crate::files::source::{Source, unsigned_at};
use crate::files::stored::Lazy;

/// The bytes that hold the header's length.
pub(in crate::files) const PREFIX: usize = 8;

pub(in crate::files) fn dtype_of(dtype: DType) -> Dtype {
    use Dtype::*;
    [BOOL, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64][dtype as usize]
}

/// Text never has a zero where the length's high byte lies, and a FlatBuffer has no odd offset.
pub(super) fn is_likely(bytes: &[u8]) -> bool {
    matches!(bytes.get(PREFIX - 1..), Some([0, b'{', ..]))
}

pub(super) fn read(source: &Source) -> Parsed<Contents> {
    let header = unsigned_at(source, 0, PREFIX)?;
    ensure!(header <= HEADER_BYTES, "the header claims {header} bytes, over the limit of {HEADER_BYTES}");
    let (_, metadata) = SafeTensors::read_metadata(source).map_err(|error| match error {
        SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer => {
            fault!(
                "truncated or damaged: its {} bytes are not what the safetensors header describes",
                source.len()
            )
        }
        error => fault!("damaged safetensors header: {error}"),
    })?;
    let mut tensors: Vec<_> = metadata.tensors().into_iter().collect();
    tensors.sort_by(|(a, x), (b, y)| (x.data_offsets, a).cmp(&(y.data_offsets, b)));
    let value = |info: &TensorInfo| {
        let dtype = DType::ALL.into_iter().find(|&dtype| dtype_of(dtype) == info.dtype);
        let dtype = dtype.ok_or_else(|| fault!("the element type {} is not supported", info.dtype))?;
        Ok(vec![Lazy::dense(dtype, &info.shape, source, PREFIX + header + info.data_offsets.0)?])
    };
    Ok(Contents::Named(tensors.into_iter().map(|(name, info)| (name, value(info))).collect()))
}
