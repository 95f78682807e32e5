//! Shrinks a module to the few ops that still show a fault.
//!
//! ```
//! use ttir_ir::text::{ParseOptions, parse_module};
//! use ttir_tools::reduce::{Case, Verdict, reduce};
//!
//! let text = r#"func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {
//!   %0 = "ttir.sin"(%x) : (tensor<8xf32>) -> tensor<8xf32>
//!   %1 = "ttir.cos"(%0) : (tensor<8xf32>) -> tensor<8xf32>
//!   return %1 : tensor<8xf32>
//! }"#;
//! let module = parse_module(&ttir_golden::registry(), text, &ParseOptions::default())?;
//! let reduced = reduce(Case::new(module), |case| match case.text().contains("ttir.cos") {
//!     true => Ok(Verdict::Interesting("it has a cosine".into())),
//!     false => Ok(Verdict::Dull("it has no cosine".into())),
//! })?;
//! assert_eq!(reduced.case.op_count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod command;
mod edits;
mod miscompile;
mod regions;
mod signature;

pub use case::Case;
pub use command::ShellCommand;
pub use miscompile::Compiler;
use ttir_golden::BackendError;
use ttir_ir::OpId;

/// Whether a case shows the fault, with a sentence on what was seen.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It shows the fault, and is kept.
    Interesting(String),
    /// It does not, and is dropped.
    Dull(String),
}

/// Why a module could not be reduced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReduceError {
    /// The module that was given does not show the fault.
    #[error("there is nothing to reduce: {0}")]
    NotInteresting(String),
    /// A command could not be started, or its files could not be made.
    #[error("cannot run the command: {0}")]
    Command(#[from] std::io::Error),
    /// The device failed, so nothing more can be learned about any case.
    #[error("{0}")]
    Device(BackendError),
}

/// The smallest interesting case that was found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Reduced<'a> {
    /// The case.
    pub case: Case<'a>,
    /// What the test saw in it.
    pub evidence: String,
    /// How many cases were tested.
    pub tests: usize,
}

/// Shrinks `case`, whose module must be verified, for as long as `test` finds it interesting.
/// Every case that `test` sees verifies.
pub fn reduce<'a>(
    case: Case<'a>,
    mut test: impl FnMut(&Case<'a>) -> Result<Verdict, ReduceError>,
) -> Result<Reduced<'a>, ReduceError> {
    let evidence = match test(&case)? {
        Verdict::Interesting(evidence) => evidence,
        Verdict::Dull(why) => return Err(ReduceError::NotInteresting(why)),
    };
    let mut search = Search { best: Reduced { case, evidence, tests: 1 }, test: &mut test, has_shrunk: true };
    while std::mem::take(&mut search.has_shrunk) {
        search.round()?;
    }
    Ok(search.best)
}

struct Search<'a, 't> {
    best: Reduced<'a>,
    test: &'t mut dyn FnMut(&Case<'a>) -> Result<Verdict, ReduceError>,
    has_shrunk: bool,
}

/// Lists what an edit can take from a function, in order.
type List<T> = fn(&Case<'_>, OpId) -> Vec<T>;
/// Takes neighbours in that list from the function. `None` if it cannot, or if nothing changes.
type Edit<T> = fn(&mut Case<'_>, OpId, &[T]) -> Option<()>;

impl<'a> Search<'a, '_> {
    /// Each edit that is kept leaves fewer calls, or else fewer ops, or else a shorter signature,
    /// so the rounds come to an end.
    fn round(&mut self) -> Result<(), ReduceError> {
        let root = self.best.case.module().root().id();
        self.sweep(root, |case, _| case.uncalled_functions(), edits::drop_functions)?;
        self.attempt(edits::inline_calls)?;
        for function in self.best.case.uncalled_functions() {
            self.sweep(function, edits::ops, edits::cut)?;
            self.sweep(function, edits::results, edits::drop_results)?;
            self.sweep(function, edits::ops, edits::bypass)?;
            for block in regions::blocks(&self.best.case, function) {
                // Another block of the same op may have taken its place.
                if self.best.case.module().is_live(block.0) {
                    self.attempt(|case| regions::enter(case, function, block))?;
                }
            }
            self.sweep(function, regions::nested_ops, edits::bypass)?;
            self.sweep(function, regions::nested_ops, regions::drop_unused)?;
            self.sweep(function, edits::unused_arguments, edits::drop_arguments)?;
            for call in edits::ops(&self.best.case, function) {
                if self.attempt(|case| edits::enter_callee(case, function, call))? {
                    // The functions have changed, and the next round lists them again.
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Delta debugging: tries to take away everything, then halves, then quarters, each time from the end.
    fn sweep<T>(&mut self, function: OpId, list: List<T>, edit: Edit<T>) -> Result<(), ReduceError> {
        let mut items = list(&self.best.case, function);
        let mut size = items.len();
        while size > 0 {
            let mut end = items.len();
            while end > 0 {
                let range = end.saturating_sub(size)..end;
                if self.attempt(|case| edit(case, function, &items[range.clone()]))? {
                    items = list(&self.best.case, function);
                }
                end = range.start.min(items.len());
            }
            size = if size == 1 { 0 } else { size.min(items.len()).div_ceil(2) };
        }
        Ok(())
    }

    /// Keeps what `edit` does if the case is still valid and interesting, and says whether it was.
    fn attempt(&mut self, edit: impl FnOnce(&mut Case<'a>) -> Option<()>) -> Result<bool, ReduceError> {
        let mut case = self.best.case.clone();
        if edit(&mut case).is_none() || case.module().verify().is_err() {
            return Ok(false);
        }
        self.best.tests += 1;
        let Verdict::Interesting(evidence) = (self.test)(&case)? else { return Ok(false) };
        (self.best.case, self.best.evidence, self.has_shrunk) = (case, evidence, true);
        Ok(true)
    }
}
