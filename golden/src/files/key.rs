//! The names under which a module's tensors are stored.

use std::collections::HashMap;
use std::fmt;

/// The name of one tensor of a function: `FUNC/argN`, `FUNC/resultN` or `FUNC/%NAME`, with
/// `@DEVICE` where devices hold different tensors.
///
/// ```
/// use ttir_golden::files::Key;
///
/// let key = Key::written("main#2", "%cache", 1).on_device(3);
/// assert_eq!(key.to_string(), "main#2/%cache.1@3");
/// assert_eq!(Key::parse("main#2/%cache.1@3"), Some(key));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key {
    function: String,
    item: Item,
    device: Option<usize>,
}

/// Which of a function's tensors a [`Key`] names.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Item {
    /// The argument at this position.
    Argument(usize),
    /// The result at this position.
    Result(usize),
    /// A value, with its `%` and any count of writes: `%7`, `%3#1`, `%cache.2`. The count is not
    /// split off, since a name may itself end in `.2`.
    Value(String),
}

impl Key {
    /// `FUNC/argN`.
    pub fn argument(function: &str, index: usize) -> Self {
        Self::new(function, Item::Argument(index))
    }

    /// `FUNC/resultN`.
    pub fn result(function: &str, index: usize) -> Self {
        Self::new(function, Item::Result(index))
    }

    /// `FUNC/%NAME`. The name may be given with or without its `%`.
    pub fn value(function: &str, name: &str) -> Self {
        Self::new(function, Item::Value(format!("%{}", name.strip_prefix('%').unwrap_or(name))))
    }

    /// What a value holds after `writes` in-place ops: `FUNC/%NAME`, then `.1`, `.2`.
    pub fn written(function: &str, name: &str, writes: usize) -> Self {
        match writes {
            0 => Self::value(function, name),
            _ => Self::value(function, &format!("{name}.{writes}")),
        }
    }

    fn new(function: &str, item: Item) -> Self {
        Self { function: function.to_owned(), item, device: None }
    }

    /// This key for one device of the mesh, counted row-major.
    pub fn on_device(&self, device: usize) -> Self {
        Self { device: Some(device), ..self.clone() }
    }

    /// The key that prints as `text`, if there is one.
    pub fn parse(text: &str) -> Option<Self> {
        let (text, device) = split_device(text).map_or((text, None), |(text, device)| (text, Some(device)));
        let (function, item) = text.rsplit_once('/')?;
        let item = (numbered(item, "arg").map(Item::Argument))
            .or_else(|| numbered(item, "result").map(Item::Result))
            .or_else(|| item.starts_with('%').then(|| Item::Value(item.to_owned())))?;
        Some(Self { device, ..Self::new(function, item) })
    }

    /// The `FUNC` of each of a file's functions, in order: a name that repeats gets `#2`, `#3`.
    pub fn function_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut counts = HashMap::new();
        let spell = |name| match *counts.entry(name).and_modify(|count| *count += 1).or_insert(1usize) {
            1 => String::from(name),
            count => format!("{name}#{count}"),
        };
        names.into_iter().map(spell).collect()
    }

    /// The function, with any `#2`.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// Which of the function's tensors this is.
    pub fn item(&self) -> &Item {
        &self.item
    }

    /// The device, or `None` for a tensor that all devices hold.
    pub fn device(&self) -> Option<usize> {
        self.device
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(index) => write!(f, "arg{index}"),
            Self::Result(index) => write!(f, "result{index}"),
            Self::Value(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.function, self.item)?;
        self.device.map_or(Ok(()), |device| write!(f, "@{device}"))
    }
}

/// What other tools put before an argument's position, in keys and file names.
pub(super) const ARGUMENT_PREFIXES: [&str; 3] = ["arg", "input_", "arr_"];
/// What other tools put before a result's position.
pub(super) const RESULT_PREFIXES: [&str; 2] = ["result", "device_output_"];

/// The number that is all that follows `prefix`.
fn numbered(text: &str, prefix: &str) -> Option<usize> {
    let digits = text.strip_prefix(prefix)?;
    digits.parse().ok().filter(|number: &usize| number.to_string() == digits)
}

fn split_number<'a>(text: &'a str, separator: &str) -> Option<(&'a str, usize)> {
    let (before, digits) = text.rsplit_once(separator)?;
    Some((before, numbered(digits, "")?))
}

/// A name without its device, and that device: `KEY@D`, `device_output_N_device_D` or `LOC_D_device`.
pub(super) fn split_device(name: &str) -> Option<(&str, usize)> {
    (split_number(name, "@").or_else(|| split_number(name, "_device_")))
        .or_else(|| split_number(name.strip_suffix("_device")?, "_"))
}

/// A location as tt-mlir spells it in a file name.
pub(super) fn location_stem(location: &str) -> String {
    location.replace(|c| c < ' ' || r#":"/\|?*"#.contains(c), "_")
}

/// Whether a name stands for an argument, or for a golden that tt-mlir saved beside a device's tensor.
pub(super) fn is_input_or_golden(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name);
    let shared = split_device(name).map_or(name, |(shared, _)| shared);
    name.ends_with("_golden")
        || ARGUMENT_PREFIXES
            .iter()
            .chain(&["golden_output_"])
            .any(|prefix| numbered(shared, prefix).is_some())
}
