//! What `ttir.run`, `ttir.check` and `ttir.testing` call. The commands' own code does the work.

mod bisect;
mod peers;
mod precision;
mod session;
mod settings;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use session::Session;
use settings::{How, Limits, Options};
use ttir_golden::compare::Comparison;
use ttir_golden::files::{InputFiles, TensorSet};
use ttir_golden::{Storage, Tensor};
use ttir_tools::job::{self, Check, Failure, Other, Program};
use ttir_tools::report::{self, Checked};

use crate::any::Any;
use crate::error::{OrRaise, Raise, error};
use crate::ir::Module;
use crate::loading::{Loading, StageName};
use crate::source::{Source, source_at, source_of_text};
use crate::tensor::{Sharing, export_shards, import_set, import_shards, tensor_error};

type Loaded = (Arc<ttir_ir::Module>, Option<Arc<Source>>);

pub(crate) fn add_to(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Session>()?;
    module.add_function(wrap_pyfunction!(_run, module)?)?;
    module.add_function(wrap_pyfunction!(_check, module)?)?;
    module.add_function(wrap_pyfunction!(bisect::_bisect, module)?)?;
    module.add_function(wrap_pyfunction!(bisect::_try_stage, module)?)?;
    module.add_class::<precision::Findings>()?;
    module.add_function(wrap_pyfunction!(precision::_precision, module)?)?;
    module.add_function(wrap_pyfunction!(crate::runtime::_adapters, module)?)?;
    module.add_function(wrap_pyfunction!(_explain, module)?)?;
    module.add_function(wrap_pyfunction!(_find_modules, module)?)
}

impl Raise for Failure {
    fn raise(self, source: Option<&Source>) -> PyErr {
        match self.diagnostic() {
            Some(diagnostic) => diagnostic.clone().raise(source),
            None => error(self.cause()),
        }
    }
}

/// What stands for a module. A string is a path unless it holds a brace or a line break. A file that has travelled to
/// a worker of `ttir.distributed` is an object that tells its `named_text`.
enum Given<'py> {
    Module(Bound<'py, Module>),
    Text(Source),
    Path(PathBuf),
}

impl<'py> Given<'py> {
    fn of(given: &Any<'py>, name: &str) -> PyResult<Self> {
        let is_text = match given.cast::<PyString>() {
            Ok(text) => text.to_string_lossy().contains(['{', '\n']),
            Err(_) => given.is_instance_of::<PyBytes>(),
        };
        if let Ok(module) = given.cast::<Module>() {
            Ok(Self::Module(module.clone()))
        } else if is_text {
            source_of_text(name, given).map(Self::Text)
        } else if given.hasattr("named_text")? {
            let (name, text): (String, Any<'_>) = given.call_method0("named_text")?.extract()?;
            source_of_text(&name, &text).map(Self::Text)
        } else if let Ok(path) = given.extract() {
            Ok(Self::Path(path))
        } else {
            let found = given.get_type().name()?;
            Err(PyTypeError::new_err(format!("expected a ttir.Module, its text or a path, but got {found}")))
        }
    }
}

/// A `Module`, its text, or its file. Of a log, `stage` says which module.
pub(crate) fn module_from(given: &Any<'_>, stage: Option<StageName>) -> PyResult<Loaded> {
    let (py, how) = (given.py(), Loading::to_run(stage));
    let owner = match Given::of(given, "<string>")? {
        Given::Module(module) => module.get().owner.clone(),
        Given::Text(source) => Module::read(py, move || Ok(source), how)?.owner,
        Given::Path(path) => Module::read(py, move || source_at(&path), how)?.owner,
    };
    Ok((owner.snapshot(py)?, owner.shared_source()))
}

/// Verifies a module, and gives it with its text.
fn admit((module, source): &Loaded) -> PyResult<Program<'_>> {
    static BUILT: LazyLock<Source> = LazyLock::new(|| Source::from_text("<module>", ""));
    module.verify().or_raise_in(source.as_deref())?;
    Ok(Program { source: source.as_deref().unwrap_or(&BUILT), module })
}

/// The caller's tensors that a job uses in place.
#[derive(Default)]
struct Loans {
    memory: Vec<Range<usize>>,
    files: InputFiles,
}

impl Loans {
    fn borrow(&mut self, given: Option<&Any<'_>>, name: &str) -> PyResult<Option<TensorSet>> {
        let shards = |array: &Any<'_>| {
            import_shards(array, Sharing::Borrow)
                .inspect(|shards| self.memory.extend(shards.iter().map(addresses)))
        };
        let set = given.map(|given| import_set(given, name, shards)).transpose()?;
        Ok(set.inspect(|set| self.files.add(set)))
    }

    fn borrow_inputs(&mut self, given: Option<&Any<'_>>, options: &Options) -> PyResult<Option<TensorSet>> {
        Ok(self.borrow(given, "inputs")?.map(|set| set.with_rounding(options.round_inputs)))
    }

    /// `result`, or a copy if it is only a view of an argument.
    fn apart(&self, result: Tensor) -> PyResult<Tensor> {
        if !self.memory.iter().any(|loan| loan.contains(&addresses(&result).start)) {
            return Ok(result);
        }
        let copy = Storage::copied(result.bytes()).map_err(tensor_error)?;
        Tensor::new(result.dtype(), result.shape(), copy).map_err(tensor_error)
    }
}

fn addresses(tensor: &Tensor) -> Range<usize> {
    let Range { start, end } = tensor.bytes().as_ptr_range();
    start.addr()..end.addr()
}

#[pyfunction]
fn _run<'py>(module: &Any<'py>, inputs: Option<&Any<'py>>, options: Options) -> PyResult<Vec<Any<'py>>> {
    let (py, loaded, mut loans) =
        (module.py(), module_from(module, options.stage.clone())?, Loans::default());
    let inputs = loans.borrow_inputs(inputs, &options)?;
    let results = options.perform(py, move |options, function| {
        let results =
            job::run(options, admit(&loaded)?, function, inputs.as_ref()).or_raise_in(loaded.1.as_deref())?;
        loans.files.refuse_shrunk().or_raise()?;
        let apart = |shards: Vec<Tensor>| shards.into_iter().map(|shard| loans.apart(shard)).collect();
        results.into_iter().map(apart).collect::<PyResult<Vec<Vec<Tensor>>>>()
    })?;
    results.into_iter().map(|shards| export_shards(py, shards)).collect()
}

#[pyfunction]
fn _check(
    module: &Any<'_>,
    inputs: Option<&Any<'_>>,
    actual: Option<&Any<'_>>,
    against: Option<&Any<'_>>,
    how: How,
    limits: Limits,
    options: Options,
) -> PyResult<Session> {
    let load = |module| module_from(module, options.stage.clone());
    let (loaded, twin, mut loans) = (load(module)?, against.map(load).transpose()?, Loans::default());
    let (inputs, actual) = (loans.borrow_inputs(inputs, &options)?, loans.borrow(actual, "actual")?);
    let tolerance = limits.tolerance()?;
    options.perform(module.py(), move |options, function| {
        let (program, against) = (admit(&loaded)?, twin.as_ref().map(admit).transpose()?);
        let mut check = Check::default();
        (check.function, check.inputs, check.tolerance) = (function, inputs.as_ref(), tolerance);
        (check.narrower, check.partial, check.draws) = (how.narrower, how.partial, how.draws);
        check.other = actual.as_ref().map(Other::Dump).or(against.map(Other::Module)).unwrap_or_default();
        let report = job::check(options, program, &check);
        let checked = Checked::new(program.source.name(), Ok(report.or_raise_in(loaded.1.as_deref())?));
        let dump = actual.as_ref().map(|dump| dump.path().to_string_lossy());
        let session =
            report::Session::of(dump.as_deref().or(against.map(|twin| twin.source.name())), vec![checked]);
        loans.files.refuse_shrunk().or_raise()?;
        Ok(Session(session, loans.files))
    })
}

/// How `actual` differs from `golden`, in the words of `ttir check`; `None` if it is within the limits.
#[pyfunction]
fn _explain(
    actual: &Any<'_>,
    golden: &Any<'_>,
    accumulated: bool,
    limits: Limits,
) -> PyResult<Option<String>> {
    let (py, mut tolerance) = (actual.py(), limits.tolerance()?);
    tolerance.accumulated = accumulated;
    let (actual, golden) = (import_shards(actual, Sharing::Borrow)?, import_shards(golden, Sharing::Borrow)?);
    let devices = actual.len().max(golden.len());
    if actual.len() != golden.len() && actual.len().min(golden.len()) > 1 {
        return Ok(Some(format!(
            "there are tensors for {} devices, but {} are expected",
            actual.len(),
            golden.len()
        )));
    }
    let on_device = |device: usize| {
        let (golden, actual) = (&golden[device % golden.len()], &actual[device % actual.len()]);
        let why = match Comparison::new(golden, actual, &tolerance) {
            Ok(comparison) => (!comparison.passed()).then(|| comparison.explain().to_string())?,
            Err(mismatch) => mismatch.to_string(),
        };
        Some(if devices > 1 { format!("on device {device}: {why}") } else { why })
    };
    Ok(py.detach(|| (0..devices).find_map(on_device)))
}

/// The modules that `ttir check PATHS` takes, each with its path inside the folder that was named.
#[pyfunction]
fn _find_modules(paths: Vec<PathBuf>) -> PyResult<Vec<(PathBuf, PathBuf)>> {
    Ok(job::find_modules(&paths).or_raise()?.into_iter().map(|found| (found.path, found.relative)).collect())
}
