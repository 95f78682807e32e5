//! The module of a job.

use ttir_golden::Entry;
use ttir_ir::Module;

use super::failure::Failure;
use crate::source::Source;

/// A verified module, and the text that its diagnostics quote.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// The text.
    pub source: &'a Source,
    /// The module.
    pub module: &'a Module,
}

impl<'a> Program<'a> {
    /// The function called `name`, or without a name every public one.
    pub(super) fn functions(self, name: Option<&str>) -> Result<Vec<Entry<'a>>, Failure> {
        let name = name.map(|name| name.strip_prefix('@').unwrap_or(name));
        let is_wanted = |entry: &Entry<'_>| name.map_or(entry.is_public(), |name| entry.name() == name);
        let (wanted, others): (Vec<_>, Vec<_>) = Entry::all(self.module).into_iter().partition(is_wanted);
        if !wanted.is_empty() {
            return Ok(wanted);
        }
        let missing = name.map_or("public function".into(), |name| format!("function @{name}"));
        let others: Vec<_> = others.iter().take(8).map(|entry| format!("@{}", entry.name())).collect();
        let hint = if others.is_empty() {
            String::new()
        } else {
            format!("; --function takes {}", others.join(", "))
        };
        Err(Failure::new(format_args!("the module has no {missing}{hint}")))
    }
}
