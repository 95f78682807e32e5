//! The options of `--check-numerics`, and what they open.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use ttir_dialect::Mesh;
use ttir_golden::check::Checker;
use ttir_golden::files::TensorSet;
use ttir_golden::{Entry, Evaluator, InputSources};
use ttir_ir::{Diagnostic, Module};

use super::numerics::{NumericCheck, Rigour};
use crate::BackendChoice;
use crate::job::{self, Failure, Load, Options};
use crate::paths::{open_inputs, tensor_file};
use crate::profile::profile_file;

#[derive(clap::Args)]
pub(super) struct Checking {
    /// Evaluate the module before the passes and after each, and stop at the first that changes a result
    #[arg(long)]
    pub(super) check_numerics: bool,
    /// A tensor file or a folder with arguments, which may be repeated; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH", requires = "check_numerics")]
    pub(super) inputs: Vec<PathBuf>,
    /// Round the floats of --inputs to their argument's type, where that cannot hold them
    #[arg(long, requires = "check_numerics")]
    round_inputs: bool,
    /// The seed of generated arguments [default: 0]
    #[arg(long, value_name = "N", requires = "check_numerics")]
    seed: Option<u64>,
    /// Compare on this many sets of generated arguments [default: 8, or 64 of very small ones]
    #[arg(long, value_name = "N", requires = "check_numerics")]
    draws: Option<NonZeroUsize>,
    /// Step over a function that cannot be checked, with a warning
    #[arg(long, requires = "check_numerics")]
    partial: bool,
    /// Write the arguments that show a change, or else the first set, to this safetensors or .npz file
    #[arg(long, value_name = "FILE", requires = "check_numerics", value_parser = tensor_file(), conflicts_with = "split_input_file")]
    pub(super) save_inputs: Option<PathBuf>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, value_name = "RxC", requires = "check_numerics")]
    mesh: Option<Mesh>,
    /// Where the module is evaluated [default: cpu, or gpu with --adapter]
    #[arg(long, value_parser = BackendChoice::parser(), requires = "check_numerics")]
    backend: Option<BackendChoice>,
    /// The GPU to use: its number in `ttir devices`, or a part of its name
    #[arg(long, value_name = "N|NAME", requires = "check_numerics")]
    adapter: Option<String>,
    /// Write the time of each op, kernel, dispatch and transfer to this .json file, as a Chrome trace
    #[arg(long, value_name = "FILE", requires = "check_numerics", value_parser = profile_file())]
    pub(super) profile: Option<PathBuf>,
}

/// What the checks of all parts of a file share.
pub(super) struct Setup {
    options: Options,
    files: Option<TensorSet>,
    rigour: Rigour,
}

/// The module after the passes, or why they stopped; and the warnings.
type Checked = (Result<Module, Diagnostic>, Vec<Diagnostic>);

impl Checking {
    /// `None` without `--check-numerics`.
    pub(super) fn open(&self) -> Result<Option<Setup>, Box<dyn std::error::Error + Send + Sync>> {
        if !self.check_numerics {
            return Ok(None);
        }
        let (files, mut options) = (open_inputs(&self.inputs, self.round_inputs)?, Options::default());
        options.backend = BackendChoice::given(self.backend, self.adapter.as_deref(), BackendChoice::Cpu);
        (options.adapter, options.seed, options.mesh) = (self.adapter.clone(), self.seed, self.mesh);
        options.save_inputs.clone_from(&self.save_inputs);
        Ok(Some(Setup { options, files, rigour: Rigour { partial: self.partial, draws: self.draws } }))
    }
}

impl Setup {
    /// Has `passes` run on a copy of `module`, under a check.
    pub(super) fn run(
        &self,
        module: &Module,
        mut passes: impl FnMut(&mut Module, &mut NumericCheck<'_>) -> Result<(), Diagnostic>,
    ) -> Result<Checked, Failure> {
        let job = |evaluator: &Evaluator| {
            let checker = Checker::new(evaluator)
                .with_inputs(InputSources::new(self.files.as_ref(), self.options.seed));
            let mut check = match NumericCheck::with_rigour(module, checker, self.rigour) {
                Ok(check) => check,
                Err(error) => return Ok(((Err(error), Vec::new()), false)),
            };
            let mut module = module.clone();
            let outcome = passes(&mut module, &mut check).map(|()| module);
            if let Some(path) = &self.options.save_inputs {
                job::write_arguments(path, evaluator, check.telling_arguments().map(|it| Ok(it?)))?
                    .finish()?;
            }
            Ok(((outcome, check.take_warnings()), check.has_blamed()))
        };
        let entries = Entry::public(module);
        Ok(self.options.with_confirmation(Load::many_times(&entries), job, |(_, has_blamed)| *has_blamed)?.0)
    }
}
