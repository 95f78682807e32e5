//! The options of `--check-numerics`, and what they open.

use std::path::PathBuf;

use ttir_dialect::Mesh;
use ttir_golden::check::Checker;
use ttir_golden::files::TensorSet;
use ttir_golden::{Evaluator, InputSources};

use crate::machine::machine_memory;
use crate::output::notice;
use crate::{BackendChoice, Runner};

#[derive(clap::Args)]
pub(super) struct Checking {
    /// Evaluate the module before the passes and after each, and stop at the first that changes a result
    #[arg(long)]
    pub(super) check_numerics: bool,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH", requires = "check_numerics")]
    pub(super) inputs: Option<PathBuf>,
    /// The seed of generated arguments [default: 0]
    #[arg(long, value_name = "N", requires = "check_numerics")]
    seed: Option<u64>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, value_name = "RxC", requires = "check_numerics")]
    mesh: Option<Mesh>,
    /// Where the module is evaluated
    #[arg(long, value_parser = BackendChoice::parser(), default_value = "cpu", requires = "check_numerics")]
    backend: BackendChoice,
}

/// What the checks of all parts of a file share.
pub(super) struct Setup {
    runner: Runner,
    mesh: Mesh,
    files: Option<TensorSet>,
    seed: Option<u64>,
}

impl Checking {
    /// `None` without `--check-numerics`.
    pub(super) fn open(&self) -> Result<Option<Setup>, Box<dyn std::error::Error + Send + Sync>> {
        if !self.check_numerics {
            return Ok(None);
        }
        let files = self.inputs.as_ref().map(TensorSet::open).transpose()?;
        let (runner, mesh) = (Runner::open(self.backend)?, self.mesh.unwrap_or(Mesh::SINGLE));
        Ok(Some(Setup { runner, mesh, files, seed: self.seed }))
    }
}

impl Setup {
    /// Gives `job` a checker. Under `auto`, a job that the GPU fails runs again on the CPU.
    pub(super) fn run<T>(&self, mut job: impl FnMut(Checker<'_>) -> T) -> T {
        let job = |backend| job(self.checker(&Evaluator::new(backend).with_default_mesh(self.mesh)));
        self.runner.run(job, |why| notice(format_args!("note: {why}")))
    }

    /// A checker that refuses a function which does not fit in memory.
    fn checker<'a>(&'a self, evaluator: &'a Evaluator) -> Checker<'a> {
        let (sources, limit) = (InputSources::new(self.files.as_ref(), self.seed), machine_memory());
        Checker::new(evaluator).with_arguments(move |entry| {
            let values = entry.inputs(evaluator, sources)?.values;
            evaluator.peak_memory(entry.function(), &values, limit)?;
            Ok(values)
        })
    }
}
