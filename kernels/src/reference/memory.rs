//! Moves a rectangle of elements between a buffer and lanes, which hold it row by row.

use ttir_tensor::{DType, Number, Storage};

use super::lanes::{Lane, with_constant};
use crate::{BackendError, Buffer};

/// Where a rectangle lies in a buffer.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) first: i64,
    /// From one row to the next, and from one column to the next.
    pub(super) strides: [i64; 2],
    pub(super) columns: usize,
}

impl Places {
    #[inline]
    pub(super) fn at(&self, row: usize, column: usize) -> i64 {
        self.first + row as i64 * self.strides[0] + column as i64 * self.strides[1]
    }

    /// The place of the element that lane `index` holds.
    pub(super) fn of_lane(&self, index: usize) -> i64 {
        self.at(index / self.columns, index % self.columns)
    }
}

/// The elements of a buffer.
#[derive(Clone, Copy)]
pub(super) struct Elements<'b> {
    dtype: DType,
    bytes: &'b [u8],
}

impl<'b> Elements<'b> {
    pub(super) fn of(buffer: &'b Buffer) -> Result<Self, BackendError> {
        Ok(Self { dtype: buffer.dtype(), bytes: buffer.memory::<Storage>()?.bytes() })
    }

    pub(super) fn get(self, place: i64) -> Number {
        Number::read(self.dtype, self.bytes, place as usize)
    }

    /// Fills `out`, which holds whole rows.
    pub(super) fn read<T: Lane>(self, places: Places, out: &mut [T]) {
        let Self { dtype, bytes } = self;
        with_constant!(T, dtype: DType = BF16 | F32 | F64, read(dtype, bytes, places, out));
    }
}

#[inline(always)]
fn read<T: Lane>(dtype: DType, bytes: &[u8], places: Places, out: &mut [T]) {
    let (Places { strides, columns, .. }, size) = (places, dtype.size());
    // A closure that borrowed `dtype` would hide from the compiler that it is constant.
    let from = move |place: i64| &bytes[place as usize * size..];
    if strides[0] == 1 && strides[1].abs() > 1 {
        for column in 0..columns {
            let elements = from(places.at(0, column)).chunks_exact(size);
            for (row, element) in out.chunks_exact_mut(columns).zip(elements) {
                row[column] = T::of(Number::read(dtype, element, 0));
            }
        }
        return;
    }
    for (row, out) in out.chunks_exact_mut(columns).enumerate() {
        let element = move |column| T::of(Number::read(dtype, from(places.at(row, column)), 0));
        match strides[1] {
            0 => out.fill(element(0)),
            1 => {
                for (slot, element) in out.iter_mut().zip(from(places.at(row, 0)).chunks_exact(size)) {
                    *slot = T::of(Number::read(dtype, element, 0));
                }
            }
            _ => out.iter_mut().enumerate().for_each(move |(column, slot)| *slot = element(column)),
        }
    }
}

/// Converts `values`, which are whole rows, and makes them elements of `out`.
pub(super) fn write<T: Lane>(values: &[T], places: Places, dtype: DType, out: &mut [u8]) {
    with_constant!(T, dtype: DType = BF16 | F32 | F64, {
        for (row, values) in values.chunks_exact(places.columns).enumerate() {
            if places.strides[1] == 1 {
                let slots = out[places.at(row, 0) as usize * dtype.size()..].chunks_exact_mut(dtype.size());
                for (slot, &value) in slots.zip(values) {
                    value.into().write(dtype, slot, 0);
                }
            } else {
                for (column, &value) in values.iter().enumerate() {
                    value.into().write(dtype, out, places.at(row, column) as usize);
                }
            }
        }
    });
}
