//! What a tensor file may hold. A file past a limit is refused before its tensors are read.

/// The dimensions of one tensor.
pub const RANK: usize = 64;
/// The depth of lists and dicts in a `.pt` file.
pub const NESTING: usize = 32;
/// The bytes of the pickle in a `.pt` file, and of all the keys that it spells.
pub const PICKLE_BYTES: usize = 32 << 20;
/// The instructions of a pickle, and the values that it describes. A tensor takes about 30.
pub const PICKLE_STEPS: usize = 1_500_000;
/// The bytes of a safetensors header.
pub const HEADER_BYTES: usize = 32 << 20;
/// The bytes of one tensor that is larger than its place in the file: decompressed, or broadcast.
pub const EXPANDED_BYTES: u64 = 16 << 30;
/// The shards of a `.tensorbin` file.
pub const DEVICES: usize = 1 << 16;
