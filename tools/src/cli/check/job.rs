//! The check of one module, once everything is loaded.

use std::path::Path;
use std::sync::Arc;

use ttir_golden::check::{Against, CheckError, Checker, Report};
use ttir_golden::compare::Tolerance;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, InputSources, Reference};
use ttir_ir::Module;

use crate::BackendChoice;
use crate::cli::Failure;
use crate::cli::options::Options;
use crate::source::Source;
use crate::stages::{refuse_undumped, refuse_unpaired};

/// What is compared with the goldens, and how closely. Without `actual` and `against`, it is the backend.
pub struct Job<'a> {
    /// The arguments.
    pub inputs: Option<&'a TensorSet>,
    /// A dump.
    pub actual: Option<&'a TensorSet>,
    /// Another verified module.
    pub against: Option<(&'a Source, &'a Module)>,
    /// The limits.
    pub tolerance: Tolerance,
    /// Whether `against` is judged at the tolerance of its narrowest float type.
    pub narrower: bool,
}

impl Job<'_> {
    pub(in crate::cli) fn run(
        &self,
        entries: &[Entry<'_>],
        options: &Options,
        evaluator: &Evaluator,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Report, Failure> {
        self.actual.map_or(Ok(()), |dump| refuse_undumped(entries, dump))?;
        self.against.map_or(Ok(()), |(source, twin)| refuse_unpaired(entries, source.name(), twin))?;
        // Without a dump both sides get the same arguments, so generating some misleads nobody.
        let seed = options.seed.or(self.actual.is_none().then_some(0));
        let sources = InputSources::new(self.inputs, seed).with_dump(self.actual);
        entries.iter().try_for_each(|entry| options.arguments(entry, evaluator, sources).map(drop))?;
        options.save_inputs(entries, sources)?;
        let reference = options.evaluator(Arc::new(Reference));
        let has_other_side = self.actual.is_some() || self.against.is_some();
        let checker = Checker::new(if has_other_side { evaluator } else { &reference })
            .with_tolerance(self.tolerance)
            .with_inputs(sources)
            .with_progress(progress);
        match (self.actual, self.against) {
            (Some(dump), _) => Ok(checker.dump(entries, dump)?),
            (_, Some((twin_source, twin))) => {
                let how = Against::default().with_narrower(self.narrower);
                checker.against(entries, twin, how).map_err(|error| match error {
                    CheckError::OtherModule(error) => Failure::from(error).located(twin_source),
                    error => error.into(),
                })
            }
            _ => Ok(checker.backend(entries, evaluator)?),
        }
    }
}

/// What a report says was compared: the dump or module `other`, or else the backend.
pub(in crate::cli) fn comparison(other: Option<&Path>, options: &Options) -> String {
    if let Some(path) = other {
        return format!("{} against the goldens", path.display());
    }
    if options.backend == BackendChoice::Reference {
        options.notice(
            "note: the reference backend is compared with itself, which shows only that the module runs",
        );
    }
    format!("backend {} against the reference", options.backend)
}
