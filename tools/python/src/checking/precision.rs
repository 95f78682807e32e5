//! What `ttir.precision` calls, and what its report holds.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use ttir_golden::files::InputFiles;
use ttir_golden::precision::{Target, Team};
use ttir_tools::job::{self, Precision};
use ttir_tools::report::{self, Format};

use super::settings::Options;
use super::{Loans, admit, module_from};
use crate::any::Any;
use crate::error::OrRaise;
use crate::ir::Module;

/// A report in each of its forms, which is how it travels from a worker.
#[pyclass(frozen, name = "_Precision", module = "ttir._native")]
pub(super) struct Findings {
    #[pyo3(get)]
    text: String,
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    html: String,
    inputs: InputFiles,
}

#[pymethods]
impl Findings {
    /// `inputs` are the files that `save` must not replace.
    #[new]
    fn new(text: String, json: String, html: String, inputs: Vec<PathBuf>) -> Self {
        Self { text, json, html, inputs: InputFiles::at(inputs) }
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let text = match Format::of(&path) {
            Some(Format::Json) => &self.json,
            Some(Format::Html) => &self.html,
            _ => return Err(PyValueError::new_err("a report's name must end in .json or .html")),
        };
        self.inputs.refuse_as_output(&path).or_raise()?;
        Ok(py.detach(|| report::save(&path, text))?)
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
    if rel_l2.is_some() && pcc.is_some() {
        return Err(PyValueError::new_err("give either target_rel_l2 or target_pcc, not both"));
    }
    let target = rel_l2.map(Target::RelL2).or(pcc.map(Target::Pcc));
    if target.is_some_and(|target| !target.is_valid()) {
        return Err(PyValueError::new_err(
            "target_rel_l2 must be 0 or more, and target_pcc above 0 and up to 1",
        ));
    }
    let (loaded, mut loans) = (module_from(module, options.stage.clone())?, Loans::default());
    let (inputs, peers) = (loans.borrow_inputs(inputs, &options)?, options.peers.clone());
    options.perform(module.py(), move |options, function| {
        let mut how = Precision::default();
        (how.function, how.inputs, how.target) = (function, inputs.as_ref(), target);
        how.team = peers.as_ref().map(|peers| peers as &dyn Team);
        let outcome = job::precision(options, admit(&loaded)?, &how);
        let (report, planned) = outcome.or_raise_in(loaded.1.as_deref())?;
        loans.files.refuse_shrunk().or_raise()?;
        let [json, html] =
            [Format::Json, Format::Html].map(|format| report.render(format).unwrap_or_default());
        let findings = Findings { text: report.to_string(), json, html, inputs: loans.files };
        Ok((findings, planned.map(|planned| Module::alone(planned, loaded.1.clone()))))
    })
}
