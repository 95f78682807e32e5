//! Rust's errors as Python's exceptions.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use ttir_golden::files::FileError;
use ttir_golden::{BackendError, EvalError, InputError, TensorError};
use ttir_ir::pass::PipelineError;
use ttir_ir::{Diagnostic, EditError, OpError};

use crate::os_error::os_error;
use crate::source::Source;

pyo3::import_exception!(ttir._error, Error);

/// A `ttir.Error` without a position.
pub(crate) fn error(message: impl Display) -> PyErr {
    let message = message.to_string();
    with_cause(Error::new_err((message.clone(),)), &message)
}

/// An error that can become an exception.
pub(crate) trait Raise {
    /// `source` is the text that the error's position, if it has one, lies in.
    fn raise(self, source: Option<&Source>) -> PyErr;
}

/// Turns the error of a result into an exception.
pub(crate) trait OrRaise<T>: Sized {
    /// For an error about the module that was read from `source`.
    fn or_raise_in(self, source: Option<&Source>) -> PyResult<T>;

    /// For an error that has no text to show.
    fn or_raise(self) -> PyResult<T> {
        self.or_raise_in(None)
    }
}

impl<T, E: Raise> OrRaise<T> for Result<T, E> {
    fn or_raise_in(self, source: Option<&Source>) -> PyResult<T> {
        self.map_err(|error| error.raise(source))
    }
}

impl Raise for Diagnostic {
    fn raise(self, source: Option<&Source>) -> PyErr {
        let source = source.filter(|_| self.position.is_some());
        let text = source.map_or_else(|| self.to_string(), |source| source.render(&self));
        let text = text.strip_prefix("error: ").unwrap_or(&text).trim_end().to_owned();
        let file = source.map(|source| source.name().to_owned());
        let (line, column) = self.position.map(|at| (at.line, at.column)).unzip();
        let notes: Vec<String> = self.notes.into_iter().map(|note| note.message).collect();
        with_cause(Error::new_err((text.clone(), self.message, file, line, column, notes)), &text)
    }
}

impl Raise for EvalError {
    fn raise(self, source: Option<&Source>) -> PyErr {
        Diagnostic::from(self).raise(source)
    }
}

impl Raise for InputError {
    fn raise(self, source: Option<&Source>) -> PyErr {
        ttir_builder::Error::from(self).raise(source)
    }
}

impl Raise for ttir_builder::Error {
    fn raise(self, source: Option<&Source>) -> PyErr {
        match self {
            Self::Invalid(diagnostic) => diagnostic.raise(source),
            Self::Eval(failure) => failure.raise(source),
            Self::Write { path, cause, .. } => os_error(&cause, &path),
            other => error(other),
        }
    }
}

macro_rules! raise_as_text {
    ($($error:ty),*) => {$(
        impl Raise for $error {
            fn raise(self, _: Option<&Source>) -> PyErr {
                error(self)
            }
        }
    )*};
}
raise_as_text!(BackendError, EditError, FileError, OpError, PipelineError, TensorError);

/// Runs `work`. A panic becomes a `ttir.Error`, which `except Exception` catches.
pub(crate) fn shielded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(internal_error(&*panic)))
}

fn internal_error(panic: &(dyn Any + Send)) -> PyErr {
    let message =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    error(format_args!("internal error: {}", message.unwrap_or("a panic")))
}

/// The exceptions that callbacks have raised lately, each with the text that stands for it in Rust.
static CAUSES: Mutex<Vec<(String, PyErr)>> = Mutex::new(Vec::new());

/// Some never surface, since constant folding gives up in silence.
const MOST_CAUSES: usize = 8;

/// The text for a callback's exception. The error that later carries this text gets it as its `__cause__`.
pub(crate) fn remember_cause(cause: PyErr) -> String {
    let text = cause.to_string();
    let mut causes = CAUSES.lock().unwrap_or_else(PoisonError::into_inner);
    causes.push((text.clone(), cause));
    let oldest = (causes.len() > MOST_CAUSES).then(|| causes.remove(0));
    // Dropping an exception can run Python code.
    drop((causes, oldest));
    text
}

fn with_cause(error: PyErr, text: &str) -> PyErr {
    let mut causes = CAUSES.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(index) = causes.iter().rposition(|(cause, _)| text.contains(cause)) else { return error };
    let (_, cause) = causes.remove(index);
    drop(causes);
    Python::attach(|py| {
        // `KeyboardInterrupt` and `SystemExit` must get past `except ttir.Error`.
        if !cause.is_instance_of::<PyException>(py) {
            return cause;
        }
        error.set_cause(py, Some(cause));
        error
    })
}

/// Raises the error of parsing `text`, a type or an attribute.
pub(crate) fn parsed<T>(text: &str, outcome: Result<T, Diagnostic>) -> PyResult<T> {
    outcome.or_else(|error| Err(error).or_raise_in(Some(&Source::from_text("<string>", text))))
}
