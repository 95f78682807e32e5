//! The options of `--check-numerics`, and what they open.

use std::path::PathBuf;

use ttir_dialect::Mesh;
use ttir_golden::Evaluator;
use ttir_golden::check::Checker;
use ttir_golden::files::TensorSet;

use crate::BackendChoice;
use crate::backend::machine_memory;

#[derive(clap::Args)]
pub(super) struct Checking {
    /// Evaluate the module before the passes and after each, and stop at the first that changes a result
    #[arg(long)]
    pub(super) check_numerics: bool,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH", requires = "check_numerics")]
    inputs: Option<PathBuf>,
    /// The seed of generated arguments [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, value_name = "RxC")]
    mesh: Option<Mesh>,
    /// Where the module is evaluated
    #[arg(long, value_enum, default_value_t = BackendChoice::Cpu)]
    backend: BackendChoice,
}

/// What the checks of all parts of a file share.
pub(super) struct Setup {
    evaluator: Evaluator,
    files: Option<TensorSet>,
    seed: Option<u64>,
}

impl Checking {
    /// `None` without `--check-numerics`.
    pub(super) fn open(&self) -> Result<Option<Setup>, Box<dyn std::error::Error>> {
        if !self.check_numerics {
            return Ok(None);
        }
        ttir_wgpu::quiet_drivers();
        let files = self.inputs.as_ref().map(TensorSet::open).transpose()?;
        let evaluator = Evaluator::new(self.backend.open()?);
        let evaluator = evaluator.with_default_mesh(self.mesh.unwrap_or(Mesh::SINGLE));
        Ok(Some(Setup { evaluator, files, seed: self.seed }))
    }
}

impl Setup {
    /// A checker that refuses a function which does not fit in memory.
    pub(super) fn checker(&self) -> Checker<'_> {
        let limit = machine_memory();
        Checker::new(&self.evaluator).with_arguments(move |entry| {
            if let (Some(files), None) = (&self.files, self.seed) {
                files.arguments(&entry.signature(&self.evaluator)?)?.require_all()?;
            }
            let values = entry.inputs(&self.evaluator, self.files.as_ref(), self.seed.unwrap_or(0))?.values;
            self.evaluator.peak_memory(entry.function(), &values, limit)?;
            Ok(values)
        })
    }
}
