//! Giving a stored tensor the shape and the type that a module declares.

use half::bf16;
use half::slice::HalfFloatSliceExt;
use rayon::prelude::*;

use super::error::{FileError, Parsed, fault};
use super::stored::{Lazy, StoredTensor, checked_size};
use crate::tensor::byte_size;
use crate::{DType, Number, Storage, Tensor};

impl StoredTensor {
    /// This tensor under `shape`, which must be its own but for leading ones, unless it has rank 1 and as many
    /// elements.
    pub(crate) fn with_shape(&self, shape: &[usize]) -> Result<Self, FileError> {
        let is_flattened = matches!(self.shape(), &[len] if byte_size(DType::U8, shape) == Some(len));
        if without_leading_ones(self.shape()) != without_leading_ones(shape) && !is_flattened {
            return Err(self.error(format!("has shape {:?}, but {shape:?} is expected", self.shape())));
        }
        let mut reshaped = self.clone();
        reshaped.lazy.shape = shape.to_vec();
        Ok(reshaped)
    }

    /// This tensor as `dtype`. Loading it fails if the conversion would change a value, unless it `rounds` floats.
    pub(super) fn with_dtype(&self, dtype: DType, rounds: bool) -> Result<Self, FileError> {
        let mut converted = self.clone();
        if dtype != self.dtype() {
            let original = self.lazy.clone();
            converted.lazy =
                Lazy::new(dtype, self.shape(), move || convert(&original.load()?, dtype, rounds))
                    .map_err(|fault| self.error(fault.0))?;
        }
        Ok(converted)
    }
}

fn without_leading_ones(shape: &[usize]) -> &[usize] {
    &shape[shape.iter().take_while(|&&size| size == 1).count()..]
}

fn convert(tensor: &Tensor, to: DType, rounds: bool) -> Parsed<Storage> {
    const BLOCK: usize = 1 << 14;
    let (from, bytes) = (tensor.dtype(), tensor.bytes());
    let mut storage = Storage::allocate(checked_size(to, tensor.shape())?)?;
    let blocks = storage.bytes_mut()?.par_chunks_mut(BLOCK * to.size()).enumerate();
    let are_floats = from.is_float() && to.is_float();
    let loss = blocks.find_map_first(|(block, slots)| {
        if let (Some(floats), DType::BF16, true) = (tensor.as_slice::<f32>(), to, rounds) {
            let slots: &mut [bf16] = bytemuck::cast_slice_mut(slots);
            slots.convert_from_f32_slice(&floats[block * BLOCK..][..slots.len()]);
            return None;
        }
        (0..slots.len() / to.size()).find_map(|slot| {
            let index = block * BLOCK + slot;
            let value = Number::read(from, bytes, index);
            value.write(to, slots, slot);
            let kept = Number::read(to, slots, slot);
            let is_kept = rounds && are_floats && kept.to_f64().is_finite() || same_value(value, kept);
            (!is_kept).then_some((index, value))
        })
    });
    match loss {
        None => Ok(storage),
        Some((index, value)) => {
            let advice = if are_floats && !rounds { "; --round-inputs rounds it to the nearest" } else { "" };
            Err(fault!("is {from}, but {to} is expected, which cannot hold element {index}, {value}{advice}"))
        }
    }
}

fn same_value(a: Number, b: Number) -> bool {
    let (x, y) = (a.to_f64(), b.to_f64());
    // Large integers that differ can share their nearest `f64`.
    let both_float = a.scalar().is_float() && b.scalar().is_float();
    (x == y || x.is_nan() && y.is_nan()) && (both_float || a.to_i128() == b.to_i128())
}
