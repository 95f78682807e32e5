//! What a tensor file may hold, as `docs/limits.md` states. A file past a limit is refused unread.

/// The dimensions of one tensor.
pub(super) const RANK: usize = 64;
/// The depth of lists and dicts in a `.pt` file.
pub(super) const NESTING: usize = 32;
/// The bytes of the pickle in a `.pt` file, and of all the keys that it spells.
pub(super) const PICKLE_BYTES: usize = 32 << 20;
/// The instructions of all pickles in a file, and the values that they describe. A tensor takes about 30.
pub(super) const PICKLE_STEPS: usize = 1_500_000;
/// The bytes of a safetensors header.
pub(super) const HEADER_BYTES: usize = 32 << 20;
/// The bytes of one tensor that is larger than its place in the file: decompressed, or broadcast.
pub(super) const EXPANDED_BYTES: u64 = 16 << 30;
/// The shards of a `.tensorbin` file.
pub(super) const DEVICES: usize = 1 << 16;
/// The bytes of a checkpoint's index, and of its config.
pub(super) const JSON_BYTES: u64 = 32 << 20;
/// The words of a name's end by which it may be matched to another name.
pub(super) const ENDING_WORDS: usize = 64;
/// The files that a checkpoint's index names.
pub(super) const CHECKPOINT_SHARDS: usize = 1 << 14;
