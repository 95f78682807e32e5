//! Ways to go through a large tensor.

use half::f16;

use crate::{DType, Tensor};

/// The elements that are widened at a time.
pub(super) const CHUNK: usize = 1024;
/// The elements of one parallel task.
pub(super) const BLOCK: usize = 64 * CHUNK;

/// Up to [`CHUNK`] elements from `start` on, each as the nearest `f64`.
pub(super) fn widen<'b>(tensor: &Tensor, start: usize, buffer: &'b mut [f64; CHUNK]) -> &'b [f64] {
    fn fill<T: bytemuck::Pod>(tensor: &Tensor, start: usize, slots: &mut [f64], widen: impl Fn(T) -> f64) {
        let elements = &tensor.storage().elements::<T>()[start..];
        slots.iter_mut().zip(elements).for_each(|(slot, &element)| *slot = widen(element));
    }
    let slots = &mut buffer[..CHUNK.min(tensor.len() - start)];
    match tensor.dtype() {
        DType::Bool | DType::U8 => fill::<u8>(tensor, start, slots, f64::from),
        DType::I8 => fill::<i8>(tensor, start, slots, f64::from),
        DType::I16 => fill::<i16>(tensor, start, slots, f64::from),
        DType::I32 => fill::<i32>(tensor, start, slots, f64::from),
        DType::I64 => fill::<i64>(tensor, start, slots, |x| x as f64),
        DType::U16 => fill::<u16>(tensor, start, slots, f64::from),
        DType::U32 => fill::<u32>(tensor, start, slots, f64::from),
        DType::U64 => fill::<u64>(tensor, start, slots, |x| x as f64),
        DType::F16 => fill::<f16>(tensor, start, slots, f64::from),
        DType::BF16 => fill::<u16>(tensor, start, slots, |bits| f32::from_bits(u32::from(bits) << 16).into()),
        DType::F32 => fill::<f32>(tensor, start, slots, f64::from),
        DType::F64 => fill::<f64>(tensor, start, slots, |x| x),
    }
    slots
}

/// Up to `most` positions below `len`, evenly spread.
pub fn sampled(len: usize, most: usize) -> impl Iterator<Item = usize> + Clone {
    // Multiples of the golden ratio never fall in step with rows or tiles.
    let spread = move |i: usize| ((i as f64 * std::f64::consts::GOLDEN_RATIO).fract() * len as f64) as usize;
    (0..len.min(most)).map(move |i| if len <= most { i } else { spread(i) })
}
