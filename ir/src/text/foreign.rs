//! Files that are commonly given in the place of others.

/// If `bytes` are MLIR bytecode, UTF-16 text or a Git LFS pointer: a message that says so, and what to do.
pub fn describe_foreign(bytes: &[u8]) -> Option<&'static str> {
    match bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes) {
        [b'M', b'L', 0xEF, b'R', ..] => {
            Some("this is MLIR bytecode, which is not read; `mlir-opt FILE` converts it to text")
        }
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [0, 0, 0xFE, 0xFF, ..]
        | [1..=127, 0, 1..=127, 0, ..]
        | [0, 1..=127, 0, 1..=127, ..] => Some("this is UTF-16 or UTF-32 text; text is read only as UTF-8"),
        text if text.starts_with(b"version https://git-lfs") => {
            Some("this is a Git LFS pointer, not the file itself; fetch that with `git lfs pull`")
        }
        _ => None,
    }
}
