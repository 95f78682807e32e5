//! Finds the op that went wrong, by comparing a backend, a dump or another module with the goldens.
//!
//! The function runs twice in step. The *golden* run starts from the arguments, and gives each value's
//! accumulated error. The *replay* takes over every value that the other side is known to have had, so
//! that an op is judged on its own operands, and a fault does not spread to the ops after it.
//!
//! ```
//! use ttir_golden::check::{Against, Checker};
//! use ttir_golden::{Entry, Evaluator};
//! use ttir_ir::text::{ParseOptions, parse_module};
//!
//! let registry = ttir_golden::registry();
//! let module = |op: &str| {
//!     let text = format!(
//!         r#"func.func @f(%x: tensor<8xf32>) -> tensor<8xf32> {{
//!           %0 = "ttir.{op}"(%x) : (tensor<8xf32>) -> tensor<8xf32>
//!           return %0 : tensor<8xf32>
//!         }}"#
//!     );
//!     parse_module(&registry, text, &ParseOptions::new("f.mlir"))
//! };
//! let (before, after, evaluator) = (module("sin")?, module("cos")?, Evaluator::default());
//! let report = Checker::new(&evaluator).against(&Entry::public(&before), &after, Against::results_only())?;
//! assert_eq!(report.failures().next().map(|finding| finding.site.op.as_str()), Some("ttir.sin"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod against;
mod callees;
mod claims;
mod dump;
mod origin;
mod outcome;
mod report;
mod runs;
mod side;
mod ties;
mod verdict;
mod walk;

pub use against::Against;
pub use outcome::Outcome;
pub use report::{Finding, Report, Site};

use crate::compare::Tolerance;
use crate::files::FileError;
use crate::{DType, Entry, EvalError, Evaluator, InputError, InputSources, Value};
use callees::Callees;
use side::{OtherBackend, Side};
use walk::Walk;

/// Why a check could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A tensor file is at fault.
    #[error(transparent)]
    File(#[from] FileError),
    /// An op of the module cannot be evaluated.
    #[error(transparent)]
    Eval(#[from] EvalError),
    /// An op of the module that it is compared with cannot be evaluated.
    #[error(transparent)]
    OtherModule(EvalError),
    /// The two sides do not fit together, or have no value in common.
    #[error("{0}")]
    Mismatch(String),
}

impl From<InputError> for CheckError {
    fn from(error: InputError) -> Self {
        match error {
            InputError::File(error) => error.into(),
            InputError::Eval(error) => error.into(),
        }
    }
}

type Arguments<'a> = dyn Fn(&Entry<'_>) -> Result<Vec<Value>, CheckError> + 'a;

/// Compares something with the goldens of verified functions. Comparing nothing is an error.
pub struct Checker<'a> {
    evaluator: &'a Evaluator,
    tolerance: Tolerance,
    arguments: Box<Arguments<'a>>,
    progress: &'a dyn Fn(usize, usize),
}

impl<'a> Checker<'a> {
    /// A checker whose goldens come from `evaluator`, on the arguments that seed 0 generates.
    pub fn new(evaluator: &'a Evaluator) -> Self {
        let arguments = Box::new(|_: &Entry<'_>| Ok(Vec::new()));
        Self { evaluator, tolerance: Tolerance::isolated(), arguments, progress: &|_, _| () }
            .with_inputs(InputSources::default())
    }

    /// Sets the limits. The checker itself takes the accumulated ones where many ops are judged as one.
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    /// Takes the arguments from `sources`.
    pub fn with_inputs(self, sources: InputSources<'a>) -> Self {
        let evaluator = self.evaluator;
        self.with_arguments(move |entry| Ok(entry.inputs(evaluator, sources)?.values))
    }

    /// Takes a function's arguments from `arguments`, which is called for each run and must give the
    /// same values each time. They are not kept, so that each can be freed after its last use.
    pub fn with_arguments(
        self,
        arguments: impl Fn(&Entry<'_>) -> Result<Vec<Value>, CheckError> + 'a,
    ) -> Self {
        Self { arguments: Box::new(arguments), ..self }
    }

    /// Has `progress` told how many of the current function's ops are done, and how many it has.
    pub fn with_progress(self, progress: &'a dyn Fn(usize, usize)) -> Self {
        Self { progress, ..self }
    }

    /// Checks every op of `entries`, and of their callees, as `subject` computes it.
    pub fn backend(&self, entries: &[Entry<'_>], subject: &Evaluator) -> Result<Report, CheckError> {
        let (mut report, mut callees) = (Report::default(), Callees::default());
        for entry in entries {
            let mut side = OtherBackend { subject, host: self.evaluator };
            report.append(Walk::run(self, entry, &mut side, Rigour::quick(self.tolerance), &mut callees)?);
        }
        report.unless_empty(|| "the functions have no values".into())
    }

    /// Walks `entry` with the side that `side` makes. If that blames several ops as one, the limits may
    /// only be too tight for them, so it walks again and measures how far rounding moves each value.
    fn walk<'m, S: Side>(
        &self,
        entry: &Entry<'m>,
        callees: &mut Callees<'m>,
        rigour: Rigour,
        probe: DType,
        mut side: impl FnMut() -> Result<S, CheckError>,
    ) -> Result<(Report, S), CheckError> {
        let mut first = side()?;
        let report = Walk::run(self, entry, &mut first, rigour, callees)?;
        let is_doubtful = |finding: &Finding| finding.ops > 1 || rigour.tolerance.accumulated;
        if rigour.tolerance.is_custom() || !report.failures().any(is_doubtful) {
            return Ok((report, first));
        }
        drop(first);
        let mut second = side()?;
        Ok((Walk::run(self, entry, &mut second, Rigour { probe: Some(probe), ..rigour }, callees)?, second))
    }
}

/// How one walk judges.
#[derive(Clone, Copy)]
struct Rigour {
    tolerance: Tolerance,
    /// The float type of a third run, whose distance from the replay shows what rounding can do.
    probe: Option<DType>,
}

impl Rigour {
    fn quick(tolerance: Tolerance) -> Self {
        Self { tolerance, probe: None }
    }
}
