//! The flags that all commands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use ttir_dialect::Mesh;
use ttir_golden::files::TensorSet;
use ttir_ir::{Module, Registry};

use super::chip::ChipFlags;
use super::numbers::{parse_size, parse_threads};
use crate::BackendChoice;
use crate::job::{Failure, Options, Program, Reading};
use crate::machine::{join_global_pool, thread_pool};
use crate::paths::{open_inputs, tensor_file};
use crate::profile::profile_file;
use crate::source::Source;
use crate::specs::Specs;

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub(super) struct Flags {
    /// Where goldens are computed [default: auto, or gpu with --adapter]
    #[arg(long, global = true, value_parser = BackendChoice::parser())]
    backend: Option<BackendChoice>,
    /// The GPU to use: its number in `ttir devices`, or a part of its name
    #[arg(long, global = true, value_name = "N|NAME")]
    adapter: Option<String>,
    /// Write the time of each op, kernel, dispatch and transfer to this .json file, as a Chrome trace
    #[arg(long, global = true, value_name = "FILE", value_parser = profile_file())]
    pub(super) profile: Option<PathBuf>,
    /// Refuse an op that would leave the GPU for the CPU, unless it has an f64 operand or result
    #[arg(long, global = true)]
    no_fallback: bool,
    /// The seed of generated arguments [default: 0]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Round the floats of --inputs to their argument's type, where that cannot hold them
    #[arg(long, global = true)]
    pub(super) round_inputs: bool,
    /// Write the arguments, given or generated, to this safetensors or .npz file
    #[arg(long, global = true, value_name = "FILE", value_parser = tensor_file())]
    save_inputs: Option<PathBuf>,
    /// The device mesh of a module that declares none [default: 1x1]
    #[arg(long, global = true, value_name = "RxC")]
    mesh: Option<Mesh>,
    /// The number of CPU threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Refuse a job whose tensors need more than this at once, such as 512M or 8GiB [default: the machine's or its container's memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,
    #[command(flatten)]
    pub(super) specs: Specs,
    /// Accept a dump in an older form of TTIR, and rewrite it to today's
    #[arg(long, global = true)]
    pub(super) upgrade: bool,
    /// Of a log with several modules, take the one with this number or name; `bisect` starts from it
    #[arg(long, global = true, value_name = "N|NAME")]
    stage: Option<String>,
    #[command(flatten)]
    chip: ChipFlags,
}

/// What a command runs with.
pub(super) struct Context<'a> {
    pub(super) registry: &'a Registry,
    pub(super) flags: &'a Flags,
    pub(super) options: &'a Options,
}

/// A module that was read from a file.
pub(super) struct Loaded(Source, Module);

impl Flags {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.backend = BackendChoice::given(self.backend, self.adapter.as_deref(), BackendChoice::Auto);
        (options.adapter, options.no_fallback, options.seed) =
            (self.adapter.clone(), self.no_fallback, self.seed);
        (options.mesh, options.max_memory, options.save_inputs) =
            (self.mesh, self.max_memory, self.save_inputs.clone());
        (options.chip, options.chip_settings) = (self.chip.chip, self.chip.settings());
        options
    }

    pub(super) fn in_thread_pool<T: Send>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send,
    ) -> Result<T, Failure> {
        let Some(threads) = self.threads else {
            join_global_pool();
            return job();
        };
        thread_pool(threads).map_err(Failure::new)?.install(job)
    }
}

impl Context<'_> {
    /// The files that the shared flags have a command write.
    pub(super) fn shared_outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.options.save_inputs.iter().chain(&self.flags.profile)
    }

    /// Carries out `--inputs` and `--round-inputs`.
    pub(super) fn open_inputs(&self, paths: &[PathBuf]) -> Result<Option<TensorSet>, Failure> {
        Ok(open_inputs(paths, self.flags.round_inputs)?)
    }

    pub(super) fn reading(&self) -> Reading<'_> {
        let (stage, upgrades) = (self.flags.stage.as_deref(), self.flags.upgrade);
        Reading { stage, upgrades, ..Reading::new(self.registry) }
    }

    /// Reads and verifies the module at `path`.
    pub(super) fn load(&self, path: &Path) -> Result<Loaded, Failure> {
        let mut source = Source::read(path)?;
        let module = self.reading().module(&source).map_err(|error| Failure::unread(error, &source))?;
        source.release();
        if let Some(warning) = crate::outdated::warning(&module) {
            self.options.notice(source.render(&warning));
        }
        Ok(Loaded(source, module))
    }
}

impl Loaded {
    pub(super) fn program(&self) -> Program<'_> {
        Program { source: &self.0, module: &self.1 }
    }
}

/// The tensors at `path`, if one is given.
pub(super) fn open_tensors(path: &Option<PathBuf>) -> Result<Option<TensorSet>, Failure> {
    Ok(path.as_ref().map(TensorSet::open).transpose()?)
}
