//! What `ttir.precision` calls, and what its report holds.

use std::io::ErrorKind;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ttir_golden::files::InputFiles;
use ttir_golden::precision::Target;
use ttir_tools::job::{self, Precision};
use ttir_tools::report::{Format, PrecisionReport};

use super::settings::Options;
use super::{Loans, admit, module_from};
use crate::any::Any;
use crate::error::OrRaise;
use crate::ir::Module;

#[pyclass(frozen, name = "_Precision", module = "ttir._native")]
pub(super) struct Findings(PrecisionReport, InputFiles);

#[pymethods]
impl Findings {
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        self.0.render(Format::Json).unwrap_or_default()
    }

    fn html(&self) -> String {
        self.0.render(Format::Html).unwrap_or_default()
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.1.refuse_as_output(&path).or_raise()?;
        py.detach(|| self.0.save(&path)).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => PyValueError::new_err(error.to_string()),
            _ => error.into(),
        })
    }
}

#[pyfunction]
pub(super) fn _precision(
    module: &Any<'_>,
    inputs: Option<&Any<'_>>,
    rel_l2: Option<f64>,
    pcc: Option<f64>,
    options: Options,
) -> PyResult<(Findings, Option<Module>)> {
    let target = rel_l2.map(Target::RelL2).or(pcc.map(Target::Pcc));
    if target.is_some_and(|target| !target.is_valid()) {
        return Err(PyValueError::new_err(
            "target_rel_l2 must be 0 or more, and target_pcc above 0 and up to 1",
        ));
    }
    let (loaded, mut loans) = (module_from(module, options.stage.clone())?, Loans::default());
    let inputs = loans.borrow_inputs(inputs, &options)?;
    options.perform(module.py(), move |options, function| {
        let mut how = Precision::default();
        (how.function, how.inputs, how.target) = (function, inputs.as_ref(), target);
        let outcome = job::precision(options, admit(&loaded)?, &how);
        let (report, planned) = outcome.or_raise_in(loaded.1.as_deref())?;
        loans.files.refuse_shrunk().or_raise()?;
        Ok((Findings(report, loans.files), planned.map(|planned| Module::alone(planned, loaded.1.clone()))))
    })
}
