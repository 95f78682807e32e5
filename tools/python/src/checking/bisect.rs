//! What `ttir.bisect` calls, and what its workers do.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;
use ttir_ir::text::{PrintOptions, print_module};
use ttir_tools::job::{self, Bisect, StageFile, Stages, Workers};

use super::peers::Answer;
use super::session::Session;
use super::settings::Options;
use super::{Given, Loans};
use crate::any::Any;
use crate::error::OrRaise;
use crate::loading::Loading;
use crate::os_error::os_error;
use crate::source::Source;

/// A stage's text, or else a path that exists.
fn text_or_path((index, stage): (usize, &Any<'_>)) -> PyResult<Result<Source, PathBuf>> {
    let name = format!("<stages[{index}]>");
    Ok(match Given::of(stage, &name)? {
        Given::Module(module) => {
            let module = module.get().owner.snapshot(stage.py())?;
            Ok(Source::from_text(name, print_module(&module, &PrintOptions::with_debug_info())))
        }
        Given::Text(source) => Ok(source),
        Given::Path(path) => {
            path.metadata().map(|_| Err(path.clone())).map_err(|why| os_error(&why, &path))?
        }
    })
}

#[pyfunction]
pub(super) fn _bisect(
    py: Python<'_>,
    stages: Vec<Any<'_>>,
    inputs: Option<&Any<'_>>,
    draws: Option<NonZeroUsize>,
    output: Option<PathBuf>,
    upgrade: bool,
    options: Options,
) -> PyResult<Session> {
    let given = stages.iter().enumerate().map(text_or_path).collect::<PyResult<Vec<_>>>()?;
    let (loading, mut loans) =
        (Loading { upgrade, ..Loading::to_run(options.stage.clone()) }, Loans::default());
    let (inputs, peers) = (loans.borrow_inputs(inputs, &options)?, options.peers.clone());
    options.perform(py, move |options, function| {
        let mut stages = Stages::default();
        for stage in given {
            match stage {
                Ok(source) => stages.add(source),
                Err(path) => stages.add_path(&path).or_raise()?,
            }
        }
        let mut how = Bisect::default();
        (how.function, how.inputs, how.draws, how.output) =
            (function, inputs.as_ref(), draws, output.as_deref());
        if let Some(peers) = &peers {
            peers.call("share", (stages.to_files(),), |_| Ok(()));
            how.workers = Some(peers as &dyn Workers);
        }
        let session = job::bisect(options, (&stages, &loading.reading()), &how).or_raise()?;
        loans.files.refuse_shrunk().or_raise()?;
        Ok(Session(session, loans.files))
    })
}

/// Tries the second stage of `pair` against the first, and gives the answer that the bisection's process reads.
#[pyfunction]
pub(super) fn _try_stage(
    py: Python<'_>,
    files: Vec<StageFile>,
    pair: [usize; 2],
    inputs: Option<&Any<'_>>,
    draws: Option<NonZeroUsize>,
    upgrade: bool,
    options: Options,
) -> PyResult<Answer> {
    let (loading, mut loans) =
        (Loading { upgrade, ..Loading::to_run(options.stage.clone()) }, Loans::default());
    let inputs = loans.borrow_inputs(inputs, &options)?;
    options.perform(py, move |options, function| {
        let mut how = Bisect::default();
        (how.function, how.inputs, how.draws) = (function, inputs.as_ref(), draws);
        let outcome = job::try_stage(options, (&Stages::from_files(files), &loading.reading()), &how, pair);
        loans.files.refuse_shrunk().or_raise()?;
        Answer::of(outcome)
    })
}
