//! What a `ttir.Report` holds: it can be written, sent to another process, and merged.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use ttir_golden::check::Report;
use ttir_golden::files::InputFiles;
use ttir_ir::dialects::Func;
use ttir_tools::report::{self, Checked, Format};

use crate::builder::Piece;
use crate::error::{OrRaise, error};

/// The comparison, and each file with its outcome.
type Parts = (String, Vec<(String, Result<Report, String>)>);

/// Where the op of a piece is in its model: the function, the line, and for each output its name and the
/// result of the function that it is.
type Origin = (String, Option<u32>, Vec<(String, Option<usize>)>);

#[pyclass(frozen, name = "_Session", module = "ttir._native")]
pub(super) struct Session(pub(super) report::Session, pub(super) InputFiles);

impl From<Parts> for Session {
    fn from((comparison, files): Parts) -> Self {
        let files = files.into_iter().map(|(file, outcome)| Checked::new(file, outcome));
        let mut session = report::Session::of(None, files.collect());
        session.comparison = comparison;
        Self(session, InputFiles::default())
    }
}

#[pymethods]
impl Session {
    /// Reads what `__reduce__` wrote.
    #[new]
    fn new(state: &[u8]) -> PyResult<Self> {
        ciborium::from_reader(state)
            .map(|session| Self(session, InputFiles::default()))
            .map_err(|_| error("the report comes from another version of ttir"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyBytes>,))> {
        let mut state = Vec::new();
        ciborium::into_writer(&self.0, &mut state).map_err(error)?;
        Ok((py.get_type::<Self>(), (PyBytes::new(py, &state),)))
    }

    /// The session of a `file` that could not be checked.
    #[staticmethod]
    fn refused(file: String, why: String) -> Self {
        (String::new(), vec![(file, Err(why))]).into()
    }

    /// The files of all `parts` in order, which were compared with `other`, or else with a backend.
    #[staticmethod]
    fn of_files(other: Option<&str>, parts: Vec<PyRef<'_, Self>>) -> Self {
        let files = parts.iter().flat_map(|part| &part.0.files);
        Self(report::Session::of(other, files.cloned().collect()), InputFiles::default())
    }

    /// Where `piece` comes from, for `of_pieces`.
    #[staticmethod]
    fn origin(py: Python<'_>, piece: &Piece) -> PyResult<Origin> {
        piece.op.read(py, |op| {
            let function =
                op.parent().and_then(|parent| parent.cast::<Func<'_>>()).filter(|it| it.is_public());
            let returned = function.and_then(|function| function.return_op());
            let result = |index| {
                let output = op.results().get(index)?.id();
                returned?.operands().ids().position(|value| value == output)
            };
            let outputs =
                piece.piece.values.iter().enumerate().map(|(index, name)| (name.clone(), result(index)));
            Ok((piece.piece.function.clone(), op.position().map(|at| at.line), outputs.collect()))
        })
    }

    /// The session of one `file`, from those of its pieces.
    #[staticmethod]
    fn of_pieces(file: String, pieces: Vec<(Origin, PyRef<'_, Self>)>) -> Self {
        let mut whole = Report::default();
        for ((function, line, outputs), piece) in &pieces {
            for checked in &piece.0.files {
                let report = match &checked.outcome {
                    Ok(report) => report,
                    Err(why) => return Self::refused(file, why.clone()),
                };
                whole.backend.clone_from(&report.backend);
                // A piece returns what it wrote in place, and that return is no op of the model.
                for mut finding in report.findings.iter().filter(|it| it.site.value.starts_with('%')).cloned()
                {
                    let Some((name, result)) = finding.result.and_then(|index| outputs.get(index)) else {
                        continue;
                    };
                    for site in std::iter::once(&mut finding.site).chain(&mut finding.span) {
                        (site.function, site.value, site.line) = (function.clone(), name.clone(), *line);
                    }
                    finding.result = *result;
                    whole.findings.push(finding);
                }
            }
        }
        match whole.findings.is_empty() {
            true => Self::refused(file, "error: nothing was compared: the functions have no values".into()),
            false => (String::new(), vec![(file, Ok(whole))]).into(),
        }
    }

    #[getter]
    fn passed(&self) -> bool {
        self.0.passed()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        self.0.render(Format::Json)
    }

    fn html(&self) -> String {
        self.0.render(Format::Html)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let format = Format::of(&path)
            .ok_or_else(|| PyValueError::new_err("a report's name must end in .json, .xml or .html"))?;
        self.1.refuse_as_output(&path).or_raise()?;
        py.detach(|| self.0.save(&path, format)).map_err(PyErr::from)
    }
}
