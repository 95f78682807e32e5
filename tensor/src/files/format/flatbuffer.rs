//! Just enough of FlatBuffers to read a `.tensorbin` header, with every offset checked.

use crate::files::error::{Parsed, fault};
use crate::files::source::{slice_at, unsigned_at};

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buffer: &'a [u8],
    start: usize,
}

/// The position that the offset stored at `at` leads to.
fn follow(buffer: &[u8], at: usize) -> Parsed<usize> {
    Ok(at.saturating_add(unsigned_at(buffer, at, 4)?))
}

impl<'a> Table<'a> {
    pub(super) fn root(buffer: &'a [u8]) -> Parsed<Self> {
        Ok(Self { buffer, start: follow(buffer, 0)? })
    }

    /// The position of a field, if it is present.
    fn field(self, number: usize) -> Parsed<Option<usize>> {
        let back = unsigned_at(self.buffer, self.start, 4)? as i32 as isize;
        let vtable =
            self.start.checked_sub_signed(back).ok_or_else(|| fault!("a table's offset is damaged"))?;
        let slot = 4 + 2 * number;
        if slot >= unsigned_at(self.buffer, vtable, 2)? {
            return Ok(None);
        }
        let offset = unsigned_at(self.buffer, vtable + slot, 2)?;
        Ok((offset != 0).then_some(self.start + offset))
    }

    /// An unsigned field of `width` bytes. An absent one is 0.
    pub(super) fn unsigned(self, number: usize, width: usize) -> Parsed<usize> {
        self.field(number)?.map_or(Ok(0), |at| unsigned_at(self.buffer, at, width))
    }

    fn target(self, number: usize) -> Parsed<usize> {
        follow(self.buffer, self.field(number)?.ok_or_else(|| fault!("a required field is absent"))?)
    }

    pub(super) fn table(self, number: usize) -> Parsed<Self> {
        Ok(Self { start: self.target(number)?, ..self })
    }

    /// The bytes of a struct that a union field leads to.
    pub(super) fn structure(self, number: usize, size: usize) -> Parsed<&'a [u8]> {
        slice_at(self.buffer, self.target(number)?, size)
    }

    /// A vector of at most `limit` items of four bytes, each read from its position.
    fn vector<T>(self, number: usize, limit: usize, item: impl Fn(usize) -> Parsed<T>) -> Parsed<Vec<T>> {
        if self.field(number)?.is_none() {
            return Ok(Vec::new());
        }
        let start = self.target(number)?;
        match unsigned_at(self.buffer, start, 4)? {
            len if len > limit => Err(fault!("a list of {len} is over the limit of {limit}")),
            len => (1..=len).map(|position| item(start + 4 * position)).collect(),
        }
    }

    pub(super) fn numbers(self, number: usize, limit: usize) -> Parsed<Vec<usize>> {
        self.vector(number, limit, |at| unsigned_at(self.buffer, at, 4))
    }

    pub(super) fn tables(self, number: usize, limit: usize) -> Parsed<Vec<Self>> {
        self.vector(number, limit, |at| Ok(Self { start: follow(self.buffer, at)?, ..self }))
    }
}
