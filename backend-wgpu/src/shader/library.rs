//! The WGSL functions that any shader may call.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

/// The library's definitions by name. Its files part them by blank lines.
static DEFINITIONS: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let typed = |source: &str, name: &str| {
        source.replace("$t", name).replace("$signed", &name.starts_with('i').to_string())
    };
    let sources = [
        include_str!("library/bits.wgsl").to_owned(),
        include_str!("library/float.wgsl").to_owned(),
        include_str!("library/math.wgsl").to_owned(),
        typed(include_str!("library/int32.wgsl"), "i32"),
        typed(include_str!("library/int32.wgsl"), "u32"),
        typed(include_str!("library/int64.wgsl"), "i64"),
        typed(include_str!("library/int64.wgsl"), "u64"),
    ];
    let sources = sources.join("\n").replace('\r', "");
    // A definition's second word is its name: `fn name`, `const NAME` or `struct Name`.
    sources.split("\n\n").filter_map(|text| Some((words(text).nth(1)?.to_owned(), text.to_owned()))).collect()
});

/// The identifiers, keywords and numbers outside comments.
fn words(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .map(|line| line.split_once("//").map_or(line, |(code, _)| code))
        .flat_map(|code| code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
}

/// `source` and the definitions that it needs. Compiling the whole library would take longer than most kernels run.
pub(crate) fn link(source: &str) -> String {
    let mut linked = source.to_owned();
    let (mut included, mut unread) = (BTreeSet::new(), vec![source]);
    while let Some(text) = unread.pop() {
        for (name, definition) in words(text).filter_map(|word| DEFINITIONS.get_key_value(word)) {
            if included.insert(name) {
                linked.extend(["\n", definition, "\n"]);
                unread.push(definition);
            }
        }
    }
    linked
}
