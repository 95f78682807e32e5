//! Files that are commonly given in the place of others.

/// If `bytes` are MLIR bytecode, UTF-16 text or a Git LFS pointer: a message that says so, and what to do.
pub fn describe_foreign(bytes: &[u8]) -> Option<&'static str> {
    match bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes) {
        [b'M', b'L', 0xEF, b'R', rest @ ..] => {
            // The name of the producer follows a version of one byte.
            let is_portable = rest.get(1..).is_some_and(|producer| producer.starts_with(b"StableHLO"));
            Some(if is_portable {
                "this is StableHLO bytecode, which is not read; `stablehlo-translate --deserialize FILE` converts it \
                 to text, and in JAX `lowered.as_text()` and `exported.mlir_module()` give text"
            } else {
                "this is MLIR bytecode, which is not read; `mlir-opt FILE` converts it to text, or for their \
                 dialects `stablehlo-opt FILE` and `ttmlir-opt FILE`"
            })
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
