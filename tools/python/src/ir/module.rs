//! Whole modules: reading, printing, verifying and running passes.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use ttir_dialect::upgrade::find_misread_op;
use ttir_ir::pass::Runner;
use ttir_ir::text::{PrintOptions, print_module};

use super::{Block, Operation};
use crate::error::OrRaise;
use crate::loading::{Loading, StageName};
use crate::owner::{Content, Owner};
use crate::registry::registry;
use crate::runtime::warn;
use crate::source::{Source, source_at, source_of_text};
use crate::work::interruptible;

/// A tree of ops. `Module()` is an empty one, and `str(module)` is its MLIR text.
#[pyclass(frozen, eq, hash, module = "ttir")]
#[derive(PartialEq, Hash)]
pub(crate) struct Module {
    pub(crate) owner: Arc<Owner>,
}

impl Module {
    /// A module that stands alone. `source` is the text that its positions lie in.
    pub(crate) fn alone(module: impl Into<Arc<ttir_ir::Module>>, source: Option<Arc<Source>>) -> Self {
        Self { owner: Owner::new(Content::Module(module.into()), source) }
    }

    pub(crate) fn held_by(owner: &Arc<Owner>) -> Self {
        Self { owner: owner.clone() }
    }

    pub(crate) fn read(
        py: Python<'_>,
        open: impl FnOnce() -> PyResult<Source> + Send + 'static,
        how: Loading,
    ) -> PyResult<Self> {
        let may_be_misread = how.verify && !how.upgrade;
        let (module, source) = interruptible(py, move |_| {
            let mut source = open()?;
            let module = how.reading().module(&source).or_raise_in(Some(&source))?;
            source.release();
            Ok((module, source))
        })?;
        if let Some(op) = may_be_misread.then(|| find_misread_op(&module)).flatten() {
            let (file, name) = (source.name(), op.name());
            let advice = "which had another meaning; upgrade=True reads it as that";
            warn(py, &format!("{file}: '{name}' op looks like an older form of TTIR, {advice}"), 1)?;
        }
        Ok(Self::alone(module, Some(Arc::new(source))))
    }

    fn print(&self, py: Python<'_>, options: PrintOptions) -> PyResult<String> {
        let module = self.owner.snapshot(py)?;
        interruptible(py, move |_| Ok(print_module(&module, &options)))
    }
}

#[pymethods]
impl Module {
    #[new]
    fn new() -> Self {
        Self::alone(ttir_ir::Module::new(registry()), None)
    }

    /// Reads MLIR text, which may hold ops of unregistered dialects, and may be a log or a paste. `name` is the
    /// file name in errors and locations, `stage` picks one of a log's modules by its number or its name, and
    /// `upgrade` accepts older forms of TTIR.
    #[staticmethod]
    #[pyo3(signature = (text, *, name = "<string>", stage = None, upgrade = false, verify = true))]
    fn parse(
        text: &Bound<'_, PyAny>,
        name: &str,
        stage: Option<StageName>,
        upgrade: bool,
        verify: bool,
    ) -> PyResult<Self> {
        let source = source_of_text(name, text)?;
        Self::read(text.py(), move || Ok(source), Loading { stage, upgrade, verify, needs_function: false })
    }

    /// Reads the file at `path`, as `parse` reads text.
    #[staticmethod]
    #[pyo3(signature = (path, *, stage = None, upgrade = false, verify = true))]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        stage: Option<StageName>,
        upgrade: bool,
        verify: bool,
    ) -> PyResult<Self> {
        Self::read(py, move || source_at(&path), Loading { stage, upgrade, verify, needs_function: false })
    }

    /// The outermost op.
    #[getter]
    fn operation(&self, py: Python<'_>) -> PyResult<Operation> {
        self.owner.read(py, |module| Ok(Operation::new(&self.owner, module.root())))
    }

    /// The block directly inside the outermost op.
    #[getter]
    fn body(&self, py: Python<'_>) -> PyResult<Block> {
        self.operation(py)?.body(py)
    }

    /// Every op, or those called `name`: see `Operation.walk`.
    #[pyo3(signature = (name = None))]
    fn walk<'py>(&self, py: Python<'py>, name: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        self.operation(py)?.walk(py, name)
    }

    /// The first function or other symbol called `name`, however deep. `KeyError` if there is none.
    fn lookup(&self, py: Python<'_>, name: &str) -> PyResult<Operation> {
        self.owner.read(py, |module| {
            let found = module.root().walk().skip(1).find(|op| op.symbol_name() == Some(name));
            Ok(Operation::new(&self.owner, found.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?))
        })
    }

    /// Raises `ttir.Error` unless the module is valid. Edits are not verified until then.
    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        let module = self.owner.snapshot(py)?;
        interruptible(py, move |_| Ok(module.verify()))?.or_raise_in(self.owner.source())
    }

    /// Runs a pipeline such as `"canonicalize,cse"`, and verifies before it and after each pass. After an
    /// error or Ctrl-C the module is as it was.
    fn run_passes(&self, py: Python<'_>, pipeline: &str) -> PyResult<()> {
        let (pipeline, source) =
            (ttir_dialect::passes().pipeline(pipeline).or_raise()?, self.owner.shared_source());
        let warnings = self.owner.with(py, |content| {
            let held = content.editable()?;
            let before = held.clone();
            let warnings;
            (*held, warnings) = interruptible(py, move |cancellation| {
                before.verify().or_raise_in(source.as_deref())?;
                let (mut module, mut runner) = (Arc::unwrap_or_clone(before), Runner::new());
                for step in pipeline.steps.chunks(1) {
                    cancellation.check()?;
                    runner.run(step, &mut module).or_raise_in(source.as_deref())?;
                }
                Ok((Arc::new(module), runner.take_warnings()))
            })?;
            Ok(warnings)
        })?;
        warnings.iter().try_for_each(|warning| crate::runtime::warn(py, &warning.to_string(), 1))
    }

    /// The MLIR text: in the `generic` form, with locations if `debug_info`, and without the data of
    /// constants that have more than `elide_above` elements.
    #[pyo3(signature = (*, generic = false, debug_info = false, elide_above = None))]
    fn to_text(
        &self,
        py: Python<'_>,
        generic: bool,
        debug_info: bool,
        elide_above: Option<usize>,
    ) -> PyResult<String> {
        let mut options = PrintOptions::default();
        (options.generic, options.debug_info, options.elide_elements_above) =
            (generic, debug_info, elide_above);
        self.print(py, options)
    }

    /// An independent copy, which can be edited even if this module belongs to a builder.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self::alone(self.owner.snapshot(py)?, self.owner.shared_source()))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("ttir._views")?.getattr("unpickle_module")?, (self.to_text(py, true, true, None)?,)))
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.print(py, PrintOptions::default())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let count = self.owner.read(py, |module| Ok(module.root().walk().count() - 1));
        count.map_or_else(
            |_| "<ttir.Module (busy)>".to_owned(),
            |count| format!("<ttir.Module of {count} ops>"),
        )
    }
}
