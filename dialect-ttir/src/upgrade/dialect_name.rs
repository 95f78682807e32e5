//! The `tt` dialect, which became `ttcore`.
//!
//! It is renamed in the text, since its ops have custom forms and its attributes nest inside opaque ones.
//! Every line keeps its number, and the first op of a line its column.

use std::borrow::Cow;

/// The ops and attribute names that moved. Others, such as `tt.function_type`, are still in use.
const MOVED: [&str; 8] = [
    "argument_type",
    "cpu_module",
    "device",
    "device_module",
    "load_cached",
    "meshes",
    "shard_status",
    "system_desc",
];

/// `text` with `ttcore` for `tt`, outside strings and comments. It is borrowed if nothing changes.
pub(super) fn respell(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut respelled, mut copied, mut at) = (Vec::new(), 0, 0);
    while at < text.len() {
        let (token, rest) = text[at..].split_at(token_len(&text[at..]));
        if let Some(start) = old_name_in(token, rest) {
            let end = at + start + "tt".len();
            respelled.extend_from_slice(&text[copied..end]);
            respelled.extend_from_slice(b"core");
            copied = end;
        }
        at += token.len();
    }
    if copied == 0 {
        return Cow::Borrowed(text);
    }
    respelled.extend_from_slice(&text[copied..]);
    Cow::Owned(respelled)
}

/// Where the dialect's old name starts in `token`, which `rest` follows.
fn old_name_in(token: &[u8], rest: &[u8]) -> Option<usize> {
    let has_moved = |name: &[u8]| MOVED.iter().any(|moved| moved.as_bytes() == name);
    match token {
        [b'#' | b'!', b't', b't', b'.', ..] => Some(1),
        [b'#' | b'!', b't', b't'] if rest.starts_with(b"<") => Some(1),
        [b'"', b't', b't', b'.', name @ .., b'"'] if has_moved(name) && rest.starts_with(b"(") => Some(1),
        [b't', b't', b'.', name @ ..] if has_moved(name) => Some(0),
        _ => None,
    }
}

/// The length of the comment, string, name or single mark that `text` starts with.
fn token_len(text: &[u8]) -> usize {
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
    let mut is_escaped = false;
    let tail = &text[1..];
    let len = match text[0] {
        b'/' if tail.starts_with(b"/") => tail.iter().position(|&byte| byte == b'\n'),
        b'"' => {
            let closes = |&byte: &u8| {
                let closes = byte == b'"' && !is_escaped;
                is_escaped = byte == b'\\' && !is_escaped;
                closes
            };
            tail.iter().position(closes).map(|quote| quote + 1)
        }
        first if is_in_name(first) || b"#!%@^".contains(&first) => {
            tail.iter().position(|&byte| !is_in_name(byte))
        }
        _ => Some(0),
    };
    1 + len.unwrap_or(tail.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ops_attributes_and_types_are_renamed() {
        let old = r#"tt.device_module "tt.load_cached"() {tt.meshes = #tt.meshes<!tt.tile>, a = #tt<b>}"#;
        let new = r#"ttcore.device_module "ttcore.load_cached"() {ttcore.meshes = #ttcore.meshes<!ttcore.tile>, a = #ttcore<b>}"#;
        assert_eq!(respell(old.as_bytes()), new.as_bytes());
    }

    #[test]
    fn other_text_stays() {
        let text = r#"@tt.device %tt.meshes #tt = matt.device {tt.function_type = "\" #tt.a", b = "tt.device"} // #tt.a"#;
        assert!(matches!(respell(text.as_bytes()), Cow::Borrowed(_)));
    }
}
