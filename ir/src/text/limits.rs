//! The limits of the text format. Text past one gets a positioned error. A later release may raise them.

/// How deep regions, attributes, types and locations may nest in all, through aliases too.
pub const MAX_NESTING: u32 = 200;

/// How many dimensions a shape may have.
pub const MAX_RANK: usize = 64;

/// How many bytes a location may take once its aliases are written out.
pub(super) const MAX_LOCATION_BYTES: u64 = 1 << 20;

/// How many bytes the uses of type and attribute aliases may stand for, in a text of `len` bytes.
pub(super) const fn max_alias_expansion(len: usize) -> u64 {
    (16 << 20) + 64 * len as u64
}

/// How many of those bytes may really be copied: into attributes that are kept as text, or fused locations.
pub(super) const fn max_alias_copies(len: usize) -> u64 {
    (16 << 20) + len as u64
}
