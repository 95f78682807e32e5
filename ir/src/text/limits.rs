//! The limits of the text format. Text that passes one is refused with a positioned error.

/// How deep regions, attributes, types and locations may nest in all, through aliases too.
pub const MAX_NESTING: u32 = 200;

/// How many dimensions a shape may have.
pub const MAX_RANK: usize = 64;

/// How many bytes a location may take once its aliases are written out.
pub const MAX_LOCATION_BYTES: u64 = 1 << 20;

/// How many bytes the uses of type and attribute aliases may stand for, in a text of `len` bytes.
pub const fn max_alias_expansion(len: usize) -> u64 {
    (16 << 20) + 64 * len as u64
}
