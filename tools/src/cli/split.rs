//! `ttir split`.

use std::io::Write;
use std::path::PathBuf;

use ttir_golden::check::Checker;
use ttir_golden::files::{InputFiles, TensorSet};
use ttir_golden::{Entry, Evaluator, InputSources};
use ttir_ir::{Module, Registry};

use super::options::{Options, select_functions};
use super::paths::refuse_clashes;
use super::{Failure, notice};

#[derive(clap::Args)]
pub(super) struct Split {
    /// The module, or - for standard input
    file: PathBuf,
    /// The folder for NNNN-OP.mlir and NNNN-OP.safetensors, which is made if it is missing
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
    /// A tensor file or a folder with the arguments; with --seed, those that it lacks are generated
    #[arg(long, value_name = "PATH")]
    inputs: Option<PathBuf>,
    /// Split only this function, which may be private
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Write only the op that defines or writes this value, such as %7, %cache.1 or callee/%3; may be repeated
    #[arg(long = "value", value_name = "%NAME")]
    values: Vec<String>,
    /// Take each op's operands from this dump, where it has them under their keys or locations
    #[arg(long, value_name = "PATH")]
    actual: Option<PathBuf>,
}

/// The tensor files that the options name.
struct Files {
    inputs: Option<TensorSet>,
    dump: Option<TensorSet>,
    on_disk: InputFiles,
}

impl Split {
    pub(super) fn execute(
        &self,
        registry: &Registry,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let on_disk = InputFiles::at(self.inputs.iter().chain(&self.actual));
        refuse_clashes(&options.save_inputs, [&self.file], &on_disk)?;
        let (source, module) = options.load(&self.file, registry)?;
        let open = |path: &Option<PathBuf>| path.as_ref().map(TensorSet::open).transpose();
        let files = Files { inputs: open(&self.inputs)?, dump: open(&self.actual)?, on_disk };
        let job = |evaluator: &Evaluator| {
            self.split(&module, &files, options, evaluator).map_err(|failure| failure.located(&source))
        };
        let count = options.with_evaluator(job)?;
        files.on_disk.refuse_shrunk()?;
        let plural = if count == 1 { "" } else { "s" };
        Ok(writeln!(out, "wrote {count} piece{plural} to {}", self.output.display())?)
    }

    /// Writes the pieces, and gives their number.
    fn split(
        &self,
        module: &Module,
        files: &Files,
        options: &Options,
        evaluator: &Evaluator,
    ) -> Result<usize, Failure> {
        let entries = select_functions(module, self.function.as_deref())?;
        // Operands from a dump are worth having without its arguments, so only --inputs must be complete.
        let seed = options.seed.or(files.inputs.is_none().then_some(0));
        let sources = InputSources::new(files.inputs.as_ref(), seed).with_dump(files.dump.as_ref());
        let run = |entry: &Entry<'_>| options.arguments(entry, evaluator, sources);
        let arguments = entries.iter().map(run).collect::<Result<Vec<_>, _>>()?;
        options.save_inputs(&entries, sources)?;

        let checker = Checker::new(evaluator).with_inputs(sources);
        let dump = files.dump.as_ref().map(|dump| checker.keyed(&entries, dump)).transpose()?;
        let mut pieces = ttir_builder::Split::new(evaluator, entries.into_iter().zip(arguments).collect())
            .sparing(files.on_disk.clone());
        if !self.values.is_empty() {
            pieces = pieces.only(&self.values);
        }
        if let Some(dump) = &dump {
            pieces = pieces.operands_from(dump);
        }
        let count = pieces.try_fold(0, |count, piece| piece?.save(&self.output).map(|()| count + 1))?;
        if let Some(dump) = dump.as_ref().filter(|&dump| dump.unclaimed().count() == dump.names().len()) {
            notice(format_args!("note: no operand was found in {}", dump.path().display()));
        }
        Ok(count)
    }
}
