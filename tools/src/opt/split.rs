//! Cutting the input into the parts of `--split-input-file`.

use std::ops::Range;

/// A part of the input that is read as a file of its own.
#[derive(Debug, PartialEq)]
pub(super) struct Part {
    pub(super) bytes: Range<usize>,
    pub(super) first_line: u32,
}

/// Cuts `text` at each line that starts with `marker`. A longer rule of dashes is only a comment.
pub(super) fn parts(text: &[u8], marker: Option<&str>) -> Vec<Part> {
    let (mut parts, mut current) = (Vec::new(), Part { bytes: 0..text.len(), first_line: 1 });
    if let Some(marker) = marker.filter(|marker| !marker.is_empty()) {
        let mut offset = 0;
        for (number, line) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            let rest = line.trim_ascii_start().strip_prefix(marker.as_bytes());
            if rest.is_some_and(|rest| !rest.starts_with(b"-")) {
                parts.push(Part { bytes: current.bytes.start..offset, ..current });
                current = Part { bytes: offset + line.len()..text.len(), first_line: number + 1 };
            }
            offset += line.len();
        }
    }
    parts.push(current);
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_at_marker_lines_only() {
        let text = "a // -----\n// --------\n// -----\r\nb\n// -----";
        let parts = parts(text.as_bytes(), Some("// -----"));
        let parts: Vec<_> = parts.into_iter().map(|part| (part.first_line, &text[part.bytes])).collect();
        assert_eq!(parts, [(1, "a // -----\n// --------\n"), (4, "b\n"), (6, "")]);
    }
}
