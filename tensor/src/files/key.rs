//! The names under which a module's tensors are stored.

use std::collections::HashMap;
use std::fmt;

/// The name of one tensor of a function: `FUNC/argN`, `FUNC/resultN` or `FUNC/%NAME`, with
/// `@DEVICE` where devices hold different tensors.
///
/// ```
/// use ttir_tensor::files::Key;
///
/// assert_eq!(Key::value("main#2", "%cache.1").on_device(3).to_string(), "main#2/%cache.1@3");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Key {
    name: String,
    device: Option<usize>,
}

impl Key {
    /// `FUNC/argN`.
    pub fn argument(function: &str, index: usize) -> Self {
        Self { name: format!("{function}/arg{index}"), device: None }
    }

    /// `FUNC/resultN`.
    pub fn result(function: &str, index: usize) -> Self {
        Self { name: format!("{function}/result{index}"), device: None }
    }

    /// `FUNC/%NAME`, for a value's name in the module's text. Its `%` may be left out.
    pub fn value(function: &str, name: &str) -> Self {
        Self { name: format!("{function}/%{}", name.strip_prefix('%').unwrap_or(name)), device: None }
    }

    /// This key for one device of the mesh, counted row-major.
    pub fn on_device(&self, device: usize) -> Self {
        Self { device: Some(device), ..self.clone() }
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
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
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

/// Whether a name stands for an argument or a result by its position.
pub(super) fn is_positional(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name);
    ARGUMENT_PREFIXES.iter().chain(&RESULT_PREFIXES).any(|prefix| numbered(name, prefix).is_some())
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
