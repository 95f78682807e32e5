//! Reading safetensors files.

use std::collections::BTreeMap;
use std::fmt;

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::Contents;
use super::float8::Float8;
use crate::DType;
use crate::files::error::{Parsed, ensure, fault};
use crate::files::limits::HEADER_BYTES;
use crate::files::source::{Source, slice_at, unsigned_at};
use crate::files::stored::{Lazy, check_rank};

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
    let damaged = |error: &dyn fmt::Display| fault!("damaged safetensors header: {error}");
    let text = slice_at(source, PREFIX, header)?;
    let Entries(by_name) = serde_json::from_slice(text).map_err(|error| damaged(&error))?;
    let aliases = aliases(text, &by_name);
    let mut tensors: Vec<_> = by_name.into_iter().collect();
    tensors.sort_by_key(|(_, info)| info.data_offsets);
    ensure!(
        Metadata::new(None, tensors.clone()).map_err(|error| damaged(&error))?.data_len()
            == source.len() - PREFIX - header,
        "truncated or damaged: its {} bytes are not what the safetensors header describes",
        source.len()
    );
    let value = |info: &TensorInfo| {
        let dense = |dtype| Lazy::dense(dtype, &info.shape, source, PREFIX + header + info.data_offsets.0);
        if let Some(kind) = Float8::named(&info.dtype.to_string()) {
            return Ok(vec![kind.decoded(dense(DType::U8)?)?]);
        }
        let dtype = DType::ALL.into_iter().find(|&dtype| dtype_of(dtype) == info.dtype);
        let dtype = dtype.ok_or_else(|| fault!("the element type {} is not supported", info.dtype))?;
        Ok(vec![dense(dtype)?])
    };
    Ok(Contents::Named(tensors.into_iter().chain(aliases).map(|(name, info)| (name, value(&info))).collect()))
}

/// Of parameters that share memory, `safetensors.torch.save_model` keeps one, and notes it under the others' names.
fn aliases(header: &[u8], tensors: &BTreeMap<String, TensorInfo>) -> Vec<(String, TensorInfo)> {
    #[derive(serde::Deserialize)]
    struct Header {
        #[serde(rename = "__metadata__")]
        notes: BTreeMap<String, String>,
    }
    let notes = serde_json::from_slice(header).into_iter().flat_map(|header: Header| header.notes);
    let dropped = notes.filter(|(name, _)| name.contains('.') && !tensors.contains_key(name));
    dropped.filter_map(|(name, kept)| Some((name, tensors.get(&kept)?.clone()))).collect()
}

/// The header. The crate's own reader first copies all of it into a tree that is 20 times as large.
struct Entries(BTreeMap<String, TensorInfo>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(BTreeMap::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tensors by name")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if name == "__metadata__" {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            let info: TensorInfo = map.next_value()?;
            check_rank(info.shape.len()).map_err(|fault| serde::de::Error::custom(fault.0))?;
            self.0.insert(name, info);
        }
        Ok(self)
    }
}
