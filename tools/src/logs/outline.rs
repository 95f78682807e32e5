//! What a dump holds, as far as its text shows without parsing. Dumps that cannot be parsed have one too.

use std::hash::{DefaultHasher, Hash, Hasher};

use memchr::memmem;

use super::extract::{Extract, lines};
use super::line::Opening;

/// The dialects, in the order in which the compiler passes through them.
const LOWERINGS: [&str; 3] = ["stablehlo.", "\"ttir.", "\"ttnn."];

#[derive(Debug, Clone, Default)]
pub(crate) struct Outline {
    /// Whether it is a function, and no module.
    pub(crate) is_function: bool,
    /// The name of the outermost module.
    pub(crate) module: Option<String>,
    /// How many modules it has.
    pub(crate) modules: usize,
    /// The names of the functions that have bodies.
    pub(crate) functions: Vec<String>,
    /// For each public one, a hash of its name, and one of the shapes that it takes and gives.
    pub(crate) signatures: Vec<[u64; 2]>,
    /// How far it has been lowered.
    pub(crate) level: usize,
    /// Whether it is in VHLO, the versioned form of StableHLO.
    pub(crate) is_vhlo: bool,
    /// A hash of its lines, whatever stood around them.
    pub(crate) text: u64,
}

impl Outline {
    /// The outline of one `function` of this module, if it has that.
    pub(crate) fn narrowed(&self, function: &str) -> Option<Self> {
        let mut text = DefaultHasher::new();
        (self.text, function).hash(&mut text);
        let part = Self { is_function: true, functions: vec![function.into()], ..Self::default() };
        let has_it = !self.is_function && self.functions.iter().any(|name| name == function);
        has_it.then(|| Self { level: self.level, text: text.finish(), ..part })
    }

    pub(crate) fn of(extract: &Extract) -> Self {
        let mut outline = Self { is_function: extract.op == Some(Opening::Function), ..Self::default() };
        let mut text = DefaultHasher::new();
        for line in lines(&extract.text).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()) {
            text.write(line);
            text.write_u8(b'\n');
            match Opening::of(line) {
                Some(Opening::Module) => {
                    outline.module = if outline.modules == 0 { symbol(line) } else { outline.module };
                    outline.modules += 1;
                }
                Some(Opening::Function) => {
                    let name = symbol(line).unwrap_or_default();
                    let is_private = line.starts_with(b"func.func private") || has(line, "= \"private\"");
                    if !is_private {
                        let [mut named, mut shapes] = <[DefaultHasher; 2]>::default();
                        named.write(name.as_bytes());
                        dimensions(line).for_each(|sizes| shapes.write(sizes));
                        outline.signatures.push([named.finish(), shapes.finish()]);
                    }
                    // A declaration is private, and ends with its type or its attributes.
                    outline
                        .functions
                        .extend((!is_private || line.ends_with(b"{") || has(line, "return")).then_some(name));
                }
                _ => {}
            }
        }
        let level = LOWERINGS.iter().rposition(|dialect| has(&extract.text, dialect)).map_or(0, |at| at + 1);
        Self { level, is_vhlo: has(&extract.text, "vhlo.func_v"), text: text.finish(), ..outline }
    }
}

fn has(text: &[u8], words: &str) -> bool {
    memmem::find(text, words.as_bytes()).is_some()
}

/// The name that the first line of a module or a function gives it.
fn symbol(line: &[u8]) -> Option<String> {
    let after = |words: &str| Some(&line[memmem::find(line, words.as_bytes())? + words.len()..]);
    let name = if line.starts_with(b"\"") { after("sym_name = ") } else { after(" @") }?;
    let name = match name {
        [b'"', quoted @ ..] => quoted.split(|&byte| byte == b'"').next(),
        _ => name.split(|byte| b"( {".contains(byte)).next(),
    };
    Some(String::from_utf8_lossy(name?).into_owned())
}

/// The sizes of each tensor type in `line`, such as `4x8x`.
fn dimensions(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    memmem::find_iter(line, b"tensor<").map(|at| {
        let sizes = &line[at + b"tensor".len()..];
        &sizes[..1 + sizes[1..].iter().take_while(|byte| b"0123456789x?".contains(byte)).count()]
    })
}
