//! Why a pattern did not apply.
//!
//! A reason goes to the thread and not through the pattern's result. So a pattern stays a chain of `?`
//! on options, any helper can speak for it, and a pass need not pass anything on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use super::pattern::Pattern;
use crate::{Diagnostic, Module, OpError, OpId, OpRef, Severity};

/// The latest word of each pattern on each op.
type Remarks = BTreeMap<(OpId, &'static str), Diagnostic>;

thread_local! {
    /// While a driver listens to a pattern, the first reason that the pattern has given.
    static REASON: RefCell<Option<Option<String>>> = const { RefCell::new(None) };
    /// Present within [`explain`].
    static REMARKS: RefCell<Option<Remarks>> = const { RefCell::new(None) };
}

/// Gives `None`, and `reason` as why the running pattern does not apply.
///
/// The reason is formatted only if someone asks, so pass text or `format_args!`. Of several, the first counts.
pub fn decline<T>(reason: impl Display) -> Option<T> {
    if REASON.with_borrow(|asked| matches!(asked, Some(None))) {
        REASON.set(Some(Some(reason.to_string())));
    }
    None
}

/// [Declines](decline) with `reason` unless a condition holds, as in `require(rank == 4, "it is not 4-D")?`.
pub fn require(holds: bool, reason: impl Display) -> Option<()> {
    if holds { Some(()) } else { decline(reason) }
}

/// Calls `run`, and gives a remark for each reason why a pattern left an op of `module` as it was.
///
/// That is a reason that the pattern [gave](decline), or the error for which its edit was taken back.
/// Patterns that run on other threads are not heard. The remarks are in the order of the text, and those
/// on ops that were erased in the end are left out.
///
/// ```
/// use ttir_ir::dialects::Call;
/// use ttir_ir::rewrite::{Edit, Patterns, explain, require};
/// use ttir_ir::text::{ParseOptions, parse_module};
///
/// fn skip_identity(call: Call<'_>) -> Option<impl Edit + use<>> {
///     let name = call.callee();
///     require(name == "identity", format_args!("it calls @{name}"))?;
///     Some(call.operands().first()?.id())
/// }
///
/// let text = "func.func @f() {\n  call @f() : () -> ()\n  return\n}";
/// let mut module = parse_module(&ttir_ir::Registry::new(), text, &ParseOptions::default())?;
/// let (outcome, remarks) = explain(&mut module, |module| Patterns::new().add(skip_identity).apply(module));
/// assert!(!outcome?);
/// assert_eq!(remarks[0].message, "'func.call' op was not rewritten by skip_identity: it calls @f");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain<T>(module: &mut Module, run: impl FnOnce(&mut Module) -> T) -> (T, Vec<Diagnostic>) {
    let outer = REMARKS.replace(Some(Remarks::new()));
    let outcome = run(module);
    let all = REMARKS.replace(outer).unwrap_or_default();
    let mut remarks: Vec<_> =
        all.into_iter().filter(|&((op, _), _)| module.is_live(op)).map(|(_, remark)| remark).collect();
    remarks.sort_by_key(|remark| remark.position);
    (outcome, remarks)
}

/// Whether this thread is within [`explain`].
pub(super) fn are_wanted() -> bool {
    REMARKS.with_borrow(Option::is_some)
}

/// Calls a pattern, and listens for its reason.
pub(super) fn ask<T>(pattern: impl FnOnce() -> T) -> (T, Option<String>) {
    let outer = REASON.replace(Some(None));
    let outcome = pattern();
    (outcome, REASON.replace(outer).flatten())
}

/// The reason of a pattern whose edit failed.
pub(super) fn taken_back(error: &OpError) -> String {
    format!("its edit was taken back: {error}")
}

/// Keeps `reason` for [`explain`], in place of what `pattern` said about `op` before.
pub(super) fn report(op: OpRef<'_>, pattern: &Pattern, reason: Option<String>) {
    REMARKS.with_borrow_mut(|remarks| {
        let Some(remarks) = remarks else { return };
        let key = (op.id(), pattern.path);
        let Some(reason) = reason else { return drop(remarks.remove(&key)) };
        let error = op.error(format_args!("was not rewritten by {}: {reason}", pattern.name()));
        remarks.insert(key, Diagnostic { severity: Severity::Remark, ..error });
    });
}
