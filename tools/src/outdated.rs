//! What both tools say of an older dump when `--upgrade` is not given.

use ttir_dialect::upgrade::find_misread_op;
use ttir_ir::{Diagnostic, Module, Severity};

/// Adds a note to the `error` of an older dump.
pub(crate) fn suggest_upgrade(error: &mut Diagnostic) {
    let note = "this file is in an older form of TTIR; --upgrade rewrites it to today's";
    error.notes.push(Diagnostic::new(Severity::Note, note));
}

/// A warning if `module` is valid today, but looks like an older dump that meant something else.
pub(crate) fn warning(module: &Module) -> Option<Diagnostic> {
    let op = find_misread_op(module)?;
    let message = format!(
        "'{}' op looks like an older form of TTIR, which had another meaning; --upgrade reads it as that",
        op.name()
    );
    Some(Diagnostic::new(Severity::Warning, message).at(op.position()))
}
